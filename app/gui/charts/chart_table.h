#pragma once

#include "gui/charts/chart_data.h"

namespace satin::gui {

/// The numbers that a chart draws, under names that are the same in every language. It must not be empty.
ChartTable tableOf(const ChartData& chart);

} // namespace satin::gui
