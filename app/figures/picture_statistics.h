#pragma once

// The figures of a picture from a file, which follow its profile and its own units. These block.

#include "figures/light_figures.h"
#include "measure/area.h"
#include "measure/statistics.h"
#include "picture/mapped_samples.h"

namespace satin {

/// Those `Figures` that have a unit, in the file's own.
struct Values {
    double mean = 0;
    double stddev = 0;
    double min = 0;
    double max = 0;
    double median = 0;
    double p1 = 0;
    double p5 = 0;
    double p95 = 0;
    double p99 = 0;
    std::vector<double> channelMeans;
    std::optional<double> noise;
};

struct PictureStatistics : Statistics {
    /// Set along with `figures`.
    Values values;
    /// What the histogram's first and last levels stand for.
    ValueRange range;
    /// Only on request.
    std::optional<LightFigures> light;
    bool isInsideMask = false;
    /// Counted from 0. They are for the caller to fill in.
    int page = 0;
    int pageCount = 1;
};

/// Measures one picture and its filtered copies.
class PictureMeter {
public:
    /// `samples` are the picture's, or null, and must outlive this. `linear` asks for the figures of linear
    /// light, which take another pass over the pixels.
    PictureMeter(PixelFormat format, std::string_view profile, const MappedSamples* samples, Weights weights,
                 bool linear);

    /// As `satin::measure`.
    std::optional<PictureStatistics> measure(Backend& backend, const Area& area,
                                             const Control& control = {}) const;

private:
    const MappedSamples* m_samples;
    Weights m_weights;
    std::optional<LinearLight> m_light;
    /// Whether the linear mean is that of `satin::measure`, which is more precise but knows only sRGB.
    bool m_takesSrgbMean;
};

/// The same figures on the scale of the sliders, from 0 to 255, whatever the file's depth and units.
PictureStatistics onSliderScale(PictureStatistics statistics);

} // namespace satin
