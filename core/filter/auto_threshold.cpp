#include "filter/auto_threshold.h"

#include "filter/blur_settings.h"
#include "statistics/noise.h"

#include <cmath>

namespace satin {

int suggestThreshold(const View& image, int radius)
{
    const double noise = estimateNoise(image).value_or(0) / image.format.unitsPerLevel();
    const double tenths = 10 * noise * (1.4 + 1.2 / radius);
    return std::clamp(static_cast<int>(std::lround(tenths)), 1, BlurSettings::maximumThresholdTenths);
}

} // namespace satin
