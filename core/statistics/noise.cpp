#include "statistics/noise.h"

#include "noise/measure_noise.h"

#include <array>
#include <cmath>
#include <numeric>
#include <vector>

// A region too thin for the blocks of `measureNoise` gets an estimate from its finest grain alone.
//
// The second difference across times the second difference down is zero on slopes and on straight edges,
// and turns white noise of deviation s into noise of deviation 6 s. The median of its size ignores the
// corners and texture that remain.

namespace satin {
namespace {

constexpr int mostPlaces = 200'000;
constexpr double responseGain = 6;
constexpr double medianOfUnitNormal = 0.6744897501960817;

template <typename Sample>
void countResponses(const View& image, Point centre, std::vector<std::uint32_t>& counts)
{
    const PixelFormat format = image.format;
    const int step = format.channelCount();
    std::array<const Sample*, 3> rows{};
    for (int row = 0; row < 3; ++row) {
        const Sample* left = rows[row] = image.row<Sample>(centre.y - 1 + row) + (centre.x - 1) * step;
        if (format.hasAlpha() && std::min({left[step - 1], left[2 * step - 1], left[3 * step - 1]}) == 0)
            return;
    }
    for (int channel = 0; channel < format.colourCount(); ++channel) {
        const auto across = [&](const Sample* row) {
            return row[channel] - 2 * row[channel + step] + row[channel + 2 * step];
        };
        const int response = std::abs(across(rows[0]) - 2 * across(rows[1]) + across(rows[2]));
        const int middle = rows[1][channel + step];
        // A clipped area shows no noise, whatever the rest of the picture has.
        const bool clipped = response == 0 && (middle == 0 || middle == format.maximum());
        ++counts[clipped ? counts.size() - 1 : response];
    }
}

/// The median of whole numbers, each taken as spread over the half unit around it.
/// Where most are zero, as in a smooth JPEG, it falls from a half to zero with the share of the others.
double medianOf(const std::vector<std::uint32_t>& counts, double total)
{
    double below = 0;
    std::size_t value = 0;
    while (below + counts[value] < total / 2)
        below += counts[value++];
    return value == 0 ? 1 - counts[0] / total
                      : static_cast<double>(value) - 0.5 + (total / 2 - below) / counts[value];
}

std::optional<double> finestGrainOf(const View& image)
{
    const Rect inner = image.bounds().grown(-1);
    if (inner.empty())
        return std::nullopt;
    // An odd stride does not fall in step with JPEG's blocks.
    const int stride =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(inner.area()) / mostPlaces))) | 1;

    // One bin for each size of response, and a last one for clipped places.
    std::vector<std::uint32_t> counts(8 * image.format.maximum() + 2);
    withSampleType(image.format.depth, [&]<typename Sample>(Sample) {
        for (int y = inner.y; y < inner.bottom(); y += stride) {
            for (int x = inner.x; x < inner.right(); x += stride)
                countResponses<Sample>(image, {x, y}, counts);
        }
    });
    const double total = std::accumulate(counts.begin(), counts.end() - 1, 0.0);
    if (total == 0)
        return counts.back() > 0 ? std::optional(0.0) : std::nullopt;
    return medianOf(counts, total) / (responseGain * medianOfUnitNormal);
}

} // namespace

std::optional<double> estimateNoise(const View& image)
{
    return estimateNoise(image, measureNoise(image));
}

std::optional<double> estimateNoise(const View& image, const std::optional<NoiseProfile>& profile)
{
    if (profile)
        return double{profile->deviation} * image.format.unitsPerLevel();
    return finestGrainOf(image);
}

} // namespace satin
