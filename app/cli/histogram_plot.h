#pragma once

// A histogram as a picture, drawn by Cairo, which needs no display. Any thread may call.

#include "figures/picture_statistics.h"

#include <filesystem>

namespace satin::cli {

/// Throws a Usage error unless the name ends in .png, .svg or .pdf.
void checkPlotName(const std::filesystem::path& file);

/// The bytes of such a file: luminance as a fill, and the channels as lines.
std::string histogramPlot(const std::filesystem::path& file, const std::string& title,
                          const PictureStatistics& statistics);

} // namespace satin::cli
