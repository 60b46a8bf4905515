#pragma once

// The colour space that raw files are developed into. It has ProPhoto's primaries, which hold all that a
// camera sees, and sRGB's curve, so that a level means what it does in other photographs. Any thread may
// call.

#include "colour/colour_matrix.h"
#include "image/view.h"

#include <functional>
#include <string>
#include <vector>

namespace satin {

/// In linear light, with white adapted by Bradford's method.
inline constexpr ColourMatrix wideFromSrgb = keepingWhite({{{0.5293459, 0.3300728, 0.1405813},
                                                            {0.0983743, 0.8734610, 0.0281647},
                                                            {0.0168832, 0.1176725, 0.8654443}}});

const std::string& wideProfile();

/// What `convertToSrgb` does for that profile and 16-bit RGB, in a tenth of the time.
void narrowToSrgb(const MutableView& pixels);

/// A curve from light to 16-bit levels, as a table that is finest in the shadows.
class LevelCurve {
public:
    /// `curve` takes light from 0 to `top`, and gives it from 0 to 1. sRGB's curve follows.
    LevelCurve(double top, const std::function<double(double)>& curve);

    /// Writes the levels of `matrix` times each colour, for up to `runPixels` pixels. `light` has a row for
    /// each of its one or three channels, and `step` leads to the target's next pixel, in samples.
    static constexpr int runPixels = 128;
    using Run = std::array<std::array<float, runPixels>, 3>;
    void write(const Run& light, const ColourMatrix& matrix, int count, int channels, std::uint16_t* target,
               std::ptrdiff_t step) const;

private:
    double m_top;
    std::vector<std::uint16_t> m_levels;
};

} // namespace satin
