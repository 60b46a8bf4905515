#pragma once

// Linear maps between three colours.

#include <array>

namespace satin {

using Colour = std::array<double, 3>;
/// Its rows.
using ColourMatrix = std::array<Colour, 3>;

constexpr Colour timesEach(Colour colour, Colour factors)
{
    return {colour[0] * factors[0], colour[1] * factors[1], colour[2] * factors[2]};
}

constexpr ColourMatrix diagonal(Colour values)
{
    return {{{values[0], 0, 0}, {0, values[1], 0}, {0, 0, values[2]}}};
}

constexpr Colour mapped(const ColourMatrix& matrix, Colour colour)
{
    Colour result{};
    for (int index = 0; index < 9; ++index)
        result[index / 3] += matrix[index / 3][index % 3] * colour[index % 3];
    return result;
}

/// `second` applies first.
constexpr ColourMatrix product(const ColourMatrix& first, const ColourMatrix& second)
{
    ColourMatrix result{};
    for (int index = 0; index < 27; ++index)
        result[index / 9][index % 3] += first[index / 9][index / 3 % 3] * second[index / 3 % 3][index % 3];
    return result;
}

constexpr double cofactorOf(const ColourMatrix& matrix, int row, int column)
{
    const Colour& next = matrix[(row + 1) % 3];
    const Colour& last = matrix[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] - next[(column + 2) % 3] * last[(column + 1) % 3];
}

constexpr double determinantOf(const ColourMatrix& matrix)
{
    return matrix[0][0] * cofactorOf(matrix, 0, 0) + matrix[0][1] * cofactorOf(matrix, 0, 1) +
           matrix[0][2] * cofactorOf(matrix, 0, 2);
}

constexpr ColourMatrix inverted(const ColourMatrix& matrix)
{
    ColourMatrix result{};
    for (int index = 0; index < 9; ++index)
        result[index % 3][index / 3] = cofactorOf(matrix, index / 3, index % 3) / determinantOf(matrix);
    return result;
}

/// Each row scaled so that white stays white.
constexpr ColourMatrix keepingWhite(const ColourMatrix& matrix)
{
    const Colour white = mapped(matrix, {1, 1, 1});
    return product(diagonal({1 / white[0], 1 / white[1], 1 / white[2]}), matrix);
}

/// To CIE XYZ from linear sRGB.
inline constexpr ColourMatrix xyzFromSrgb{{{0.4124564, 0.3575761, 0.1804375},
                                           {0.2126729, 0.7151522, 0.0721750},
                                           {0.0193339, 0.1191920, 0.9503041}}};

} // namespace satin
