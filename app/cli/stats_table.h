#pragma once

#include "measure/statistics.h"

#include <string>

namespace satin::cli {

/// One image's figures for a person, with a small histogram.
std::string statsTable(const std::string& name, Size imageSize, const Statistics& statistics);

} // namespace satin::cli
