#pragma once

#include "figures/picture_statistics.h"

#include <string>

namespace satin::cli {

/// One image's figures for a person, with a small histogram.
std::string statsTable(const std::string& name, Size imageSize, const PictureStatistics& statistics);

} // namespace satin::cli
