#pragma once

// Statistics for scripts and spreadsheets: UTF-8, numbers at full precision, the same in every locale.

#include "figures/picture_statistics.h"
#include "recipes/layer_json.h"

#include <string>

namespace satin {

/// One JSON object, ending in a line break. `input` names the image, whose whole size is `imageSize`.
std::string statisticsJson(std::string_view input, Size imageSize, const PictureStatistics& statistics);

/// The line of column names, and one image's row. Both end in a line break.
std::string statisticsCsvHeader();
std::string statisticsCsvRow(std::string_view input, Size imageSize, const PictureStatistics& statistics);

/// Whole numbers have no decimal point, and what is not finite is null.
Json numberOf(double value);

/// Everything that is one value, in the order of the CSV columns. What is absent is null.
Json statisticsFields(std::string_view input, Size imageSize, const PictureStatistics& statistics);
/// Those fields, or more, as `statisticsJson` writes them: with the histograms behind them.
std::string jsonWithHistograms(Json fields, const Tally& tally);
/// An object's keys, and its values, as a line of CSV.
std::string csvHeaderOf(const Json& fields);
std::string csvRowOf(const Json& fields);

/// One CSV field that a spreadsheet takes as text, whatever it starts with or holds.
std::string csvText(std::string_view text);

} // namespace satin
