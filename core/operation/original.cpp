#include "operation/original.h"

#include "base/error.h"
#include "noise/measure_noise.h"

namespace satin {

Original Original::ofSensorLight(const View& pixels, const ColourFilters& filters)
{
    Original light(pixels, {}, false);
    light.m_filters = filters;
    return light;
}

const NoiseProfile& Original::noise() const
{
    if (!m_noise)
        m_noise = measureNoise(m_pixels).value_or(NoiseProfile{});
    return *m_noise;
}

const LineNoise& Original::lineNoise() const
{
    if (!m_lineNoise)
        m_lineNoise = measureLineNoise(m_pixels, noise().deviation);
    return *m_lineNoise;
}

Original Original::withFlatArea(Rect area) const
{
    checkFlatArea(area, m_pixels.size);
    Original other(m_pixels, m_jpeg, m_isMeasuredData);
    other.m_filters = m_filters;
    other.m_flatArea = area;
    other.m_noise = measureNoise(m_pixels.cropped(area), Scene::Flat).value_or(NoiseProfile{});
    return other;
}

void checkFlatArea(Rect area, Size imageSize)
{
    constexpr int shortestSide = 32;
    if (std::min(area.width, area.height) < shortestSide)
        throw Error(Error::Kind::Usage,
                    Message("flat-area-small",
                            "the area to measure noise in must be at least %1 x %1 pixels, not %2 x %3",
                            shortestSide, area.width, area.height));
    if (!Rect::of(imageSize).contains(area))
        throw Error(Error::Kind::Usage,
                    Message("flat-area-outside",
                            "the area to measure noise in is not inside the picture, which is %1 x %2",
                            imageSize.width, imageSize.height));
}

} // namespace satin
