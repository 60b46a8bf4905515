#pragma once

// GCC's and Clang's vector types, which become the target's own vector code, or scalar code where it has
// none.

#include <cstdint>
#include <cstring>

namespace satin::builtin {

template <typename Element, int Count>
using Vector [[gnu::vector_size(Count * sizeof(Element))]] = Element;

/// Reads `Count` elements from any address, and converts each to `Lane`.
template <typename Lane, int Count, typename Element>
Vector<Lane, Count> load(const Element* from)
{
    Vector<Element, Count> elements;
    std::memcpy(&elements, from, sizeof elements);
    return __builtin_convertvector(elements, Vector<Lane, Count>);
}

/// `max(0, peak - slope * |difference|)` in each lane.
template <typename Lanes, typename Lane>
Lanes weightsOf(Lanes differences, Lane peak, Lane slope)
{
    const Lanes weights = peak - slope * (differences < 0 ? -differences : differences);
    return weights > 0 ? weights : 0;
}

/// `base + moment / weight` at 8 bits, to nearest with ties to even. A double holds the sums exactly, and
/// tells every tie from the nearest quotient that is none, which is 1e-11 away. Adding 2^52 rounds the
/// fraction off.
inline int roundedMean8(int base, double moment, double weight)
{
    constexpr double noFraction = 0x1.8p52;
    return static_cast<int>((base + moment / weight + noFraction) - noFraction);
}

} // namespace satin::builtin
