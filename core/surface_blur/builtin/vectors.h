#pragma once

// GCC's and Clang's vector types, which become vector code wherever the target has any.

#include <bit>
#include <cstdint>
#include <cstring>

namespace satin::builtin {

template <typename Element, int Count>
using Vector [[gnu::vector_size(Count * sizeof(Element))]] = Element;

inline constexpr int lanes = 8;
using Lanes = Vector<std::int32_t, lanes>;
inline constexpr Lanes laneNumbers{0, 1, 2, 3, 4, 5, 6, 7};

/// Reads `Count` elements from any address, and converts each to `Lane`.
template <typename Lane, int Count, typename Element>
Vector<Lane, Count> load(const Element* from)
{
    Vector<Element, Count> elements;
    std::memcpy(&elements, from, sizeof elements);
    return __builtin_convertvector(elements, Vector<Lane, Count>);
}

/// As `load`, but written so that GCC 12 and 14 both make one widening load of it.
inline Lanes loadLanes(const std::uint16_t* from)
{
    constexpr Vector<std::uint16_t, lanes> zeros{};
    return std::bit_cast<Lanes>(__builtin_shufflevector(load<std::uint16_t, lanes>(from), zeros, 0, 8, 1, 9,
                                                        2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
}

/// `max(0, peak - slope * |difference|)` in each lane.
template <typename Lanes, typename Lane>
Lanes weightsOf(Lanes differences, Lane peak, Lane slope)
{
    const Lanes weights = peak - slope * (differences < 0 ? -differences : differences);
    return weights > 0 ? weights : 0;
}

/// `base + moment / weight`, to nearest with ties to even: at 8 bits, or at 16 with a weight below 2^33. A
/// double holds such sums exactly. A quotient that is not a tie lies at least 1 / (2 * weight) from one,
/// which a double can tell apart. Doubles near 1.5 * 2^52 are one apart, so adding that number rounds the
/// fraction off.
inline int roundedMean8(int base, double moment, double weight)
{
    constexpr double noFraction = 0x1.8p52;
    return static_cast<int>((base + moment / weight + noFraction) - noFraction);
}

} // namespace satin::builtin
