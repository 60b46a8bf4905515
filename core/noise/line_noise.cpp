#include "noise/line_noise.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "image/picture_of.h"
#include "image/sample_layout.h"
#include "kernels/denoise/lines.h"
#include "noise/gain_curve.h"

#include <cmath>
#include <optional>

// Row noise lifts both halves of a stretch of a line alike, nearly everywhere, and as much against near lines
// as against far ones. A scene's own lines do that only here and there.

namespace satin {
namespace {

using kernels::STRIP_PIXELS;

constexpr int mostStrips = 16;
constexpr int stretchCount = 256;
/// A demosaic spreads an offset over the very next line.
constexpr std::array<int, 2> distances{2, 6};

/// How one stretch stands out from the lines at one distance. All are sizes, in levels.
struct Prominence {
    /// What its two halves have in common, and what they differ by.
    float shared = 0;
    float unshared = 0;
    /// The usual difference between one strip and the next.
    float roughness = 0;
};

using Stretch = std::array<Prominence, distances.size()>;

Prominence summaryOf(std::span<float> strips)
{
    std::array<float, mostStrips> steps{};
    for (std::size_t index = 1; index < strips.size(); ++index)
        steps[index - 1] = std::abs(strips[index] - strips[index - 1]);
    const float first = quantileOf(strips.first(strips.size() / 2), 0.5F);
    const float second = quantileOf(strips.last(strips.size() / 2), 0.5F);
    return {std::abs(first + second) / 2, std::abs(first - second) / 2,
            quantileOf(std::span(steps).first(strips.size() - 1), 0.5F)};
}

/// Absent if any part of it shows no noise.
template <typename Sample, int Channels>
std::optional<Stretch> stretchAt(const View& image, bool isUpright, int first, int strips, int line)
{
    std::array<std::array<float, mostStrips>, distances.size()> prominences{};
    for (int strip = 0; strip < strips; ++strip) {
        const auto meanAt = [&](int distance) {
            return kernels::stripMean(pictureOf<Sample, Channels>(image), isUpright ? 1 : 0,
                                      first + strip * STRIP_PIXELS, line + distance);
        };
        const int own = meanAt(0);
        for (std::size_t index = 0; index < distances.size(); ++index) {
            const int prominence =
                kernels::prominenceOf(meanAt(-distances[index]), own, meanAt(distances[index]));
            if (prominence == kernels::MOST_PROMINENCE)
                return std::nullopt;
            prominences[index][strip] = static_cast<float>(prominence) / 32;
        }
    }
    return Stretch{summaryOf(std::span(prominences[0]).first(strips)),
                   summaryOf(std::span(prominences[1]).first(strips))};
}

/// The flatter ones, of stretches that are spread evenly over the picture.
std::vector<Stretch> flatStretchesOf(const View& image, bool isUpright, int count)
{
    const int length = isUpright ? image.size.height : image.size.width;
    const int room = (isUpright ? image.size.width : image.size.height) - 2 * distances.back();
    const int strips = std::min(length / STRIP_PIXELS, mostStrips);
    if (strips < mostStrips / 2 || room < stretchCount / 2)
        return {};
    std::vector<std::optional<Stretch>> all(count);
    withSampleLayout(image.format, [&]<typename Sample>(Sample, auto channels) {
        const auto take = [&](int index, int) {
            const int first = (length - strips * STRIP_PIXELS) * (index * 97 % count) / count;
            all[index] = vectorised<stretchAt<Sample, channels>>(image, isUpright, first, strips,
                                                                 distances.back() + room * index / count);
        };
        parallelFor(count, take, count < stretchCount ? 1 : coreCount());
    });
    std::vector<Stretch> found;
    for (const std::optional<Stretch>& stretch : all) {
        if (stretch)
            found.push_back(*stretch);
    }
    std::ranges::stable_sort(found, {},
                             [](const Stretch& one) { return one[0].roughness + one[1].roughness; });
    found.resize(found.size() * 5 / 8);
    return found;
}

float deviationOf(const std::vector<Stretch>& stretches, int distance, float Prominence::*part)
{
    std::vector<float> sizes(stretches.size());
    std::ranges::transform(stretches, sizes.begin(), [&](const Stretch& one) { return one[distance].*part; });
    constexpr float medianOfNormalSize = 0.6745F;
    return quantileOf(sizes, 0.5F) / medianOfNormalSize;
}

/// Whether what the halves share is so many times what they do not. Most stretches must show noise for that.
bool standsOut(const std::vector<Stretch>& stretches, int count, float times)
{
    return std::ssize(stretches) >= count / 4 && deviationOf(stretches, 0, &Prominence::shared) >
                                                     times * deviationOf(stretches, 0, &Prominence::unshared);
}

LineNoise measureOneWay(const View& image, bool isUpright)
{
    // A glance rules most pictures out.
    if (constexpr int few = 40; !standsOut(flatStretchesOf(image, isUpright, few), few, 1.5F))
        return {};
    const std::vector<Stretch> stretches = flatStretchesOf(image, isUpright, stretchCount);
    if (!standsOut(stretches, stretchCount, 2.1F))
        return {};
    const float shared = deviationOf(stretches, 0, &Prominence::shared);
    const float unshared = deviationOf(stretches, 0, &Prominence::unshared);
    if (deviationOf(stretches, 1, &Prominence::shared) > 2 * shared)
        return {};
    // A prominence holds one offset, and half each of two others.
    return {std::sqrt((shared * shared - unshared * unshared) / 1.5F),
            deviationOf(stretches, 0, &Prominence::roughness) / std::sqrt(2.0F), isUpright};
}

} // namespace

LineNoise measureLineNoise(const View& image, float pixelDeviation)
{
    constexpr float faintest = 0.3F;
    if (pixelDeviation < faintest)
        return {};
    const LineNoise stronger =
        std::ranges::max(measureOneWay(image, false), measureOneWay(image, true), {}, &LineNoise::deviation);
    return stronger.deviation >= faintest && stronger.deviation <= pixelDeviation ? stronger : LineNoise{};
}

} // namespace satin
