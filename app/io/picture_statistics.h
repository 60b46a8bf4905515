#pragma once

// The figures of a picture from a file, which follow its profile and its own units. These block.

#include "io/common/mapped_samples.h"
#include "measure/statistics.h"

namespace satin::io {

/// Those `Figures` that have a unit, in the file's own.
struct Values {
    double mean = 0;
    double stddev = 0;
    double min = 0;
    double max = 0;
    double median = 0;
    double p1 = 0;
    double p5 = 0;
    double p95 = 0;
    double p99 = 0;
    std::vector<double> channelMeans;
    std::optional<double> noise;
};

struct PictureStatistics : Statistics {
    /// Set along with `figures`.
    Values values;
    /// What the histogram's first and last levels stand for.
    ValueRange range;
    /// Counted from 0. They are for the caller to fill in.
    int page = 0;
    int pageCount = 1;
};

/// As `measure`. `image` is a picture's own, or a filtered copy; `samples` are the picture's, or null.
std::optional<PictureStatistics> measurePicture(Backend& backend, const Image& image,
                                                const std::string& profile, const MappedSamples* samples,
                                                const StatisticsSettings& settings,
                                                const Control& control = {});

} // namespace satin::io
