#include "surface_blur/band_height.h"

#include <array>
#include <numeric>

namespace satin {
namespace {

/// A higher step is an edge.
constexpr int highestStepLevels = 24;
using StepCounts = std::array<int, highestStepLevels + 1>;

/// Counts the steps along a row or a column that have a band on both sides.
template <typename Line>
void countSteps(const Line& sampleAt, int length, int unitsPerLevel, StepCounts& counts)
{
    constexpr int narrowestBand = 4;
    int run = 0;
    int level = sampleAt(0);
    int pendingStep = 0;
    for (int index = 0; index < length; ++index) {
        if (const int sample = sampleAt(index); sample != level) {
            pendingStep =
                run >= narrowestBand ? (std::abs(sample - level) + unitsPerLevel / 2) / unitsPerLevel : 0;
            level = sample;
            run = 0;
        }
        if (++run == narrowestBand && pendingStep > 0 && pendingStep <= highestStepLevels)
            ++counts.at(pendingStep);
    }
}

} // namespace

int bandHeightOf(const View& image)
{
    const Size size = image.size;
    const int units = image.format.unitsPerLevel();
    const int spacing = static_cast<int>(size.area() >> 19) | 1;
    StepCounts counts{};
    for (int channel = 0; channel < image.format.colourCount(); ++channel) {
        for (int y = spacing / 2; y < size.height; y += spacing)
            countSteps([&](int x) { return image.sample({x, y}, channel); }, size.width, units, counts);
        for (int x = spacing / 2; x < size.width; x += spacing)
            countSteps([&](int y) { return image.sample({x, y}, channel); }, size.height, units, counts);
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    const auto median = std::ranges::lower_bound(counts, (counts.back() + 1) / 2) - counts.begin();
    return std::max(1, static_cast<int>(median));
}

} // namespace satin
