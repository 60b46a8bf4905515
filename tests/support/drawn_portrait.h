#pragma once

// A head and shoulders, drawn well enough for the face models to accept, with pores and blotches on its skin.

#include "image/image.h"

#include <array>
#include <vector>

namespace satin::test {

struct Sitter {
    using Colour = std::array<double, 3>;
    static constexpr Colour light{222, 172, 146};
    static constexpr Colour dark{112, 72, 52};

    /// Between the eyes.
    Point origin{200, 170};
    /// The pixels between the eyes.
    double size = 80;
    /// Clockwise, in degrees.
    double tilt = 0;
    Colour skin = light;

    /// The pixel that lies so many times `size` to the right of the origin, and below it.
    Point at(double across, double down) const;
    Point cheek() const { return at(-0.6, 0.55); }
    Point eye() const { return at(0.5, 0); }
    Point lips() const { return at(0, 1.12); }
    Point neck() const { return at(0, 2.15); }
    Point hair() const { return at(0, -1.5); }
    Point shirt() const { return at(1.3, 2.9); }
};

Image drawPortrait(Size size, PixelFormat format, const std::vector<Sitter>& sitters,
                   Sitter::Colour backdrop = {170, 185, 200});

} // namespace satin::test
