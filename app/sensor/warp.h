#pragma once

#include "image/view.h"

#include <array>

namespace satin {

/// The correction of a lens's distortion and colour fringes: a DNG's WarpRectilinear. Places are pixels of
/// the light. Any thread may call.
class Warp {
public:
    /// Four radial coefficients, and two tangential ones.
    using Terms = std::array<double, 6>;

    /// `centre` is in shares of `size`.
    Warp(const std::array<Terms, 3>& terms, std::array<double, 2> centre, Size size);

    /// Writes a run of corrected pixels, from 16-bit ones of the whole light.
    void resample(const View& pixels, Point first, int count, std::uint16_t* target) const;
    /// What that reads for the rectangle.
    Rect sourcesOf(Rect rect) const;
    /// Where a pixel's green ends up.
    Point corrected(Point source) const;

private:
    /// Within the light.
    std::array<double, 2> sourceOf(double x, double y, int colour) const;

    std::array<Terms, 3> m_terms;
    Size m_size;
    std::array<double, 2> m_centre;
    /// From the centre to the furthest corner.
    double m_radius;
};

} // namespace satin
