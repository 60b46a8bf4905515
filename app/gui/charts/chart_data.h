#pragma once

// Measurements as curves. No widget is involved.

#include "gui/preview/measurements.h"

#include <QCoreApplication>
#include <QList>
#include <QString>

namespace satin::gui {

/// Where the charts' words are translated.
struct Charts {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Charts)
};

struct Curve {
    enum class Channel { Luminance, Red, Green, Blue, Colour };

    /// Of one of a waveform's or a tally's planes.
    static Channel channelOfPlane(int plane, int planes)
    {
        return planes == 1 ? Channel::Luminance : static_cast<Channel>(plane + 1);
    }

    Channel channel = Channel::Luminance;
    /// Before is drawn as a fill and after as a line, so that colour is never the only cue.
    bool after = false;
    /// At even steps over the chart's width. NaN leaves a gap.
    QList<double> values;
};

struct ChartData {
    enum class Kind { Histogram, Profile, Waveform, NoiseByBrightness, NoiseSpectrum };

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

    /// For a histogram of the result: the channels that are clipped at either end, as bits from red upwards.
    int clippedLow = 0;
    int clippedHigh = 0;
    /// A waveform has these in place of curves. A parade's three parts share the width.
    std::shared_ptr<const Waveforms> waveforms;

    bool isEmpty() const { return curves.empty() && !waveforms; }
    /// What lies at these shares of the width and of the height from the bottom, in words.
    QString readOut(double share, double heightShare = 0) const;
};

/// In 256 bins at either depth. On a linear scale, a few tall bins run off the top rather than flatten the
/// rest.
ChartData histogramChart(const BeforeAndAfter& measurements, bool channels, bool logarithmic);

ChartData profileChart(const LineProfile& profile);
ChartData waveformChart(std::shared_ptr<const Waveforms> waveforms);

/// Both are empty where the noise could not be measured.
ChartData noiseByBrightnessChart(const BeforeAndAfter& measurements);
ChartData noiseSpectrumChart(const BeforeAndAfter& measurements);

} // namespace satin::gui
