#pragma once

// How the window and the command line both draw a histogram. Any thread may call.

#include "statistics/tally.h"

namespace satin {

inline constexpr int drawnBins = 256;

/// Red, green and blue, as 0xRRGGBB that can be told apart on a dark ground and on a light one.
inline constexpr std::array<std::uint32_t, 3> channelColours{0xe5564e, 0x3fae5a, 0x4c8bf0};

/// In `drawnBins` at either depth.
std::vector<double> binsToDraw(const Histogram& histogram);

/// The tallest bin that is no spike. A spike, such as a blown sky, towers over the eighth tallest.
double heightWithoutSpikes(std::vector<double> bins);

} // namespace satin
