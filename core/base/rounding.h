#pragma once

#include <algorithm>
#include <cstdint>

namespace satin {

/// `base + numerator / denominator`, rounded to nearest with ties to even. The denominator is positive.
constexpr std::int64_t addRounded(std::int64_t base, std::int64_t numerator, std::int64_t denominator)
{
    std::int64_t quotient = numerator / denominator;
    std::int64_t rest = numerator - quotient * denominator;
    if (rest < 0) {
        --quotient;
        rest += denominator;
    }
    const std::int64_t floor = base + quotient;
    return floor + (2 * rest + (floor & 1) > denominator ? 1 : 0);
}

/// The nearest whole number from 0 to `highest`, and 0 for what is no number. Unlike `lround`, it becomes
/// vector code.
inline int nearestUpTo(float highest, float value)
{
    return static_cast<int>(std::min(std::max(0.0F, value), highest) + 0.5F); // NOLINT(*-incorrect-roundings)
}

/// How many pieces of size `step` cover `length`.
template <typename Integer>
constexpr Integer piecesOf(Integer length, Integer step)
{
    return (length + step - 1) / step;
}

template <typename Integer>
constexpr Integer roundedUp(Integer length, Integer step)
{
    return piecesOf(length, step) * step;
}

} // namespace satin
