#pragma once

// Statistics for scripts and spreadsheets: UTF-8, numbers at full precision, the same in every locale.

#include "io/picture_statistics.h"

#include <string>

namespace satin::io {

/// One JSON object, ending in a line break. `input` names the image, whose whole size is `imageSize`.
std::string statisticsJson(std::string_view input, Size imageSize, const PictureStatistics& statistics);

/// The line of column names, and one image's row. Both end in a line break.
std::string statisticsCsvHeader();
std::string statisticsCsvRow(std::string_view input, Size imageSize, const PictureStatistics& statistics);

/// One CSV field that a spreadsheet takes as text, whatever it starts with or holds.
std::string csvText(std::string_view text);

} // namespace satin::io
