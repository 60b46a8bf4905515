#pragma once

// How alike two pictures are. It runs on the host, from any thread.

#include "image/geometry.h"

#include <functional>
#include <optional>
#include <span>

namespace satin {

struct Similarity {
    /// The colour samples that both pictures have a value for. With none, the rest means nothing.
    std::int64_t samples = 0;
    /// In decibels; infinite if the pictures are equal.
    double psnr = 0;
    /// Absent if no window of 7 x 7 pixels has all its values.
    std::optional<double> ssim;
    double largestDifference = 0;
    /// The first pixel, in reading order, that differs by so much.
    Point largestAt;
};

/// Gives one row's interleaved colour samples, with NaN for those to leave out. Several threads call it at
/// once.
using RowReader = std::function<void(int y, std::span<double> values)>;

/// `peak` is the distance from black to white. The result does not depend on the number of threads.
Similarity similarityOf(Size size, int colours, double peak, const RowReader& first, const RowReader& second);

/// In decibels, from the sum of the squared differences of so many samples.
double psnrOf(double squaredError, double samples, double peak);

} // namespace satin
