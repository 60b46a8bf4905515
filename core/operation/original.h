#pragma once

#include "image/colour_filters.h"
#include "image/view.h"
#include "noise/jpeg_noise.h"
#include "noise/line_noise.h"
#include "noise/noise_profile.h"

#include <optional>

namespace satin {

/// A picture before any layer, as operations measure it. It keeps what has been measured, so it is for one
/// thread at a time, and its pixels must not change.
class Original {
public:
    /// What a file tells beyond its pixels is optional. Without it, 16-bit grey counts as measured data.
    explicit Original(const View& pixels, JpegQuantisation jpeg = {}, std::optional<bool> isMeasuredData = {})
        : m_pixels(pixels), m_jpeg(std::move(jpeg)),
          m_isMeasuredData(isMeasuredData.value_or(pixels.format.depth == Depth::Sixteen &&
                                                   pixels.format.colourCount() == 1))
    {
    }

    /// A raw file's light, in 16 bits as kernels/denoise/light.h says. Of a mosaic's pixel, only the
    /// colour that was measured counts.
    static Original ofSensorLight(const View& pixels, const ColourFilters& filters);

    /// Absent for all but such light.
    const std::optional<ColourFilters>& filters() const { return m_filters; }
    const View& pixels() const { return m_pixels; }
    const JpegQuantisation& jpeg() const { return m_jpeg; }
    bool isMeasuredData() const { return m_isMeasuredData; }
    const std::optional<Rect>& flatArea() const { return m_flatArea; }

    /// None in a picture too small to show any.
    const NoiseProfile& noise() const;
    const LineNoise& lineNoise() const;

    /// The same picture, whose noise is whatever varies in `area`. Throws a Usage error unless that lies
    /// inside the picture and is large enough.
    Original withFlatArea(Rect area) const;

private:
    View m_pixels;
    JpegQuantisation m_jpeg;
    bool m_isMeasuredData;
    std::optional<ColourFilters> m_filters;
    std::optional<Rect> m_flatArea;
    mutable std::optional<NoiseProfile> m_noise;
    mutable std::optional<LineNoise> m_lineNoise;
};

/// Throws a Usage error unless noise can be measured in `area` of a picture of this size.
void checkFlatArea(Rect area, Size imageSize);

} // namespace satin
