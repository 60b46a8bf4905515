#pragma once

// Charts on a QCustomPlot, in the theme's colours. GUI thread only.

#include "edit/blend.h"
#include "gui/charts/chart_data.h"

class QCustomPlot;

namespace satin::gui {

/// Replaces all that the plot shows with a small chart. `strength` below 1 dims it.
void drawInPanel(QCustomPlot& plot, const ChartData& chart, double strength);

/// Adds a veil over a histogram that thins to nothing where the effect is full.
void shadeSpared(QCustomPlot& plot, const TonalRange& tones);

/// A whole file's bytes: the chart at a size for a page, with axes and a legend.
QByteArray chartAsPng(const ChartData& chart);
QByteArray chartAsPdf(const ChartData& chart);

} // namespace satin::gui
