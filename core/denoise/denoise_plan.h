#pragma once

// What Denoise's built-in and OpenCL forms have in common on the host: the order of the steps, and their
// arguments.

#include "denoise/denoise.h"
#include "image/picture_of.h"
#include "kernels/denoise/layout.h"

#include <variant>

namespace satin::denoise {

/// How far the planes reach beyond the pixels to be cleaned. The quarter-size scale needs most: 2 of its
/// pixels to enlarge its result, and 8 for each pass.
inline constexpr int margin = 72;
/// The blocks of the quarter-size scale start on every eighth row of the picture.
inline constexpr int grid = 8;

/// How far above its neighbours a sample is hot, squared and in 8-bit levels. 0 if such samples are kept.
float hotVarianceOf(const Denoise& operation);

/// The table of kernels/denoise/layout.h for a measured operation.
std::vector<float> tableOf(const Denoise& operation);

/// The steps of kernels/denoise/pyramid.h.
struct PyramidStep {
    enum class Kind { Halve, SubtractFine, AddCoarse };

    Kind kind;
    kernels::Planes fine;
    kernels::Planes coarse;
    /// In coarse pixels.
    Rect rect;
};

struct PassStep {
    /// False for the first pass, which thresholds, and true for the Wiener filter.
    bool guided;
    kernels::Pass pass;

    int bands() const;
};

/// How to clean one rectangle of a picture: split the pixels around it into planes, run the steps, and
/// subtract the noise that they leave.
struct Plan {
    /// `origin` is where the source lies in the picture.
    Plan(const Denoise& operation, Rect rect, PixelFormat format, Point origin);

    /// The floats of scratch memory that all the planes take.
    std::size_t scratchSize = 0;
    Size splitSize;
    kernels::Conversion split{};
    std::vector<std::variant<PyramidStep, PassStep>> steps;
    kernels::Conversion clean{};
};

/// The size of the pieces in which to clean a rectangle, for a plan to need about `scratchBytes` at most.
Size pieceSizeFor(Size size, PixelFormat format, std::size_t scratchBytes);

} // namespace satin::denoise
