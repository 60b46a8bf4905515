#pragma once

// Measurements as curves. No widget is involved.

#include "gui/preview/measurements.h"

#include <QList>
#include <QString>

namespace satin::gui {

struct Curve {
    enum class Channel { Luminance, Red, Green, Blue };

    Channel channel = Channel::Luminance;
    /// Before is drawn as a fill and after as a line, so that colour is never the only cue.
    bool after = false;
    /// At even steps over the chart's width. NaN leaves a gap.
    QList<double> values;
};

struct ChartData {
    enum class Kind { Histogram, Profile };

    Kind kind = Kind::Histogram;
    /// Those before, then as many after.
    std::vector<Curve> curves;
    /// The first value lies at `left`, and the last so much further on.
    double left = 0;
    double width = 1;
    double bottom = 0;
    double top = 1;
    bool logarithmic = false;
    /// For a histogram, how many levels each value counts, and how wide a level is.
    int levelsPerBin = 1;
    double levelWidth = 1;

    /// What the values at `share` of the width are, in words.
    QString readOut(double share) const;
};

/// In 256 bins at either depth. On a linear scale, a few tall bins run off the top rather than flatten the
/// rest.
ChartData histogramChart(const Measurements& measurements, bool channels, bool logarithmic);

ChartData profileChart(const LineProfile& profile);

} // namespace satin::gui
