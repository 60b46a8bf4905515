#include "surface_blur/auto_threshold.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "surface_blur/blur_settings.h"

#include <array>
#include <cmath>
#include <vector>

// The best threshold is a multiple of the noise, but the multiple depends on the picture: a smooth one takes
// twice what a detailed one does. Stein's unbiased risk estimate (SURE) gives the expected squared error of a
// result f for a noisy sample y, without knowing the clean picture. Up to a constant,
//
//     risk = (f - y)^2 + 2 * noise^2 * df/dy
//
// The risks of several candidate thresholds are summed over some thousands of windows, and the least wins.
// The sums are integers, so that every machine picks the same.

namespace satin {
namespace {

constexpr int candidates = 8;
constexpr std::array<double, candidates> multiples{0.5, 0.75, 1.0, 1.3, 1.7, 2.2, 3.0, 4.5};
/// Wider windows are thinned to this many taps from the centre outwards.
constexpr int mostTapsOutwards = 6;
constexpr std::int64_t mostTaps = 12'000'000;
/// Values are taken in sixteenths of an 8-bit level.
constexpr int subdivisions = 16;

using PerCandidate = std::array<std::int32_t, candidates>;
using Risks = std::array<std::int64_t, candidates>;

/// The candidates, and what they are tried on.
struct Trial {
    View image;
    int radius;
    /// The taps that are read on each side of the centre.
    int tapsOutwards;
    /// For each candidate, the distance at which the weight reaches zero.
    PerCandidate reaches;
    /// Of the noise.
    std::int64_t variance;
};

/// Adds each candidate's risk at one sample. With d = tap - y and weight w = reach - |d|, the result is
/// f = y + sum(w * d) / sum(w). Over the other taps within reach, its derivative is
///
///     df/dy = (reach + sum(|d|) - (f - y) * sum(sign(d))) / sum(w)
template <typename Sample>
void addRisks(const Trial& trial, Point centre, int channel, Risks& risks)
{
    const View& image = trial.image;
    const int channels = image.format.channelCount();
    const auto pixelAt = [&](int dx, int dy) {
        return image.row<Sample>(std::clamp(centre.y + dy, 0, image.size.height - 1)) +
               std::clamp(centre.x + dx, 0, image.size.width - 1) * channels;
    };
    const auto isTransparent = [&](const Sample* pixel) {
        return image.format.hasAlpha() && pixel[channels - 1] == 0;
    };
    const auto valueOf = [&](const Sample* pixel) {
        return pixel[channel] * subdivisions / (sizeof(Sample) == 1 ? 1 : 257);
    };
    if (isTransparent(pixelAt(0, 0)))
        return;

    // The sums of w and w * d, and twice the sums of sign(d) and |d|. Those of 168 taps fit 32 bits.
    PerCandidate weights{};
    PerCandidate moments{};
    PerCandidate signs{};
    PerCandidate distances{};
    const int centreValue = valueOf(pixelAt(0, 0));
    const PerCandidate reaches = trial.reaches;
    for (int row = -trial.tapsOutwards; row <= trial.tapsOutwards; ++row) {
        for (int column = -trial.tapsOutwards; column <= trial.tapsOutwards; ++column) {
            const Sample* pixel =
                pixelAt(column * trial.radius / trial.tapsOutwards, row * trial.radius / trial.tapsOutwards);
            if ((row == 0 && column == 0) || isTransparent(pixel))
                continue;
            const int difference = valueOf(pixel) - centreValue;
            const int sign = (difference > 0 ? 1 : 0) - (difference < 0 ? 1 : 0);
#pragma GCC unroll 1 // Left as a loop, it becomes vector code; unrolled first, it does not.
            for (int index = 0; index < candidates; ++index) {
                const int weight = std::max(0, reaches[index] - sign * difference);
                // The weight has a corner at the end of the reach, so a tap just there counts half.
                const int doubledCount = (weight > 0 ? 1 : 0) + (reaches[index] >= sign * difference ? 1 : 0);
                weights[index] += weight;
                moments[index] += weight * difference;
                signs[index] += doubledCount * sign;
                distances[index] += doubledCount * sign * difference;
            }
        }
    }

    // Each tap that was read stands for `taps / tapsRead` of the window's.
    const std::int64_t taps = 4 * trial.radius * (trial.radius + 1);
    const std::int64_t tapsRead = 4 * trial.tapsOutwards * (trial.tapsOutwards + 1);
    for (int index = 0; index < candidates; ++index) {
        const std::int64_t weight = tapsRead * reaches[index] + taps * weights[index];
        const std::int64_t change = taps * moments[index] / weight;
        const std::int64_t doubledSlope =
            2 * tapsRead * reaches[index] + taps * (distances[index] - change * signs[index]);
        risks[index] += change * change + trial.variance * doubledSlope / weight;
    }
}

Risks risksOf(const Trial& trial)
{
    const View& image = trial.image;
    const std::int64_t windows = std::min<std::int64_t>(
        200'000, mostTaps / ((2 * trial.tapsOutwards + 1) * (2 * trial.tapsOutwards + 1)));
    const int stride = static_cast<int>(std::ceil(std::sqrt(
        static_cast<double>(image.size.area() * image.format.colourCount()) / static_cast<double>(windows))));
    std::vector<Risks> rows((image.size.height + stride - 1) / stride);
    withSampleType(image.format.depth, [&]<typename Sample>(Sample) {
        parallelFor(static_cast<int>(rows.size()), [&](int row, int) {
            for (int x = row % std::min(stride, image.size.width); x < image.size.width; x += stride) {
                for (int channel = 0; channel < image.format.colourCount(); ++channel)
                    vectorised<addRisks<Sample>>(trial, {x, row * stride}, channel, rows[row]);
            }
        });
    });
    Risks total{};
    for (const Risks& row : rows)
        std::transform(total.begin(), total.end(), row.begin(), total.begin(), std::plus<>());
    return total;
}

} // namespace

int suggestThreshold(const View& image, int radius, double noise)
{
    // Beyond this threshold a window's moments could overflow; no photograph's noise asks for it.
    constexpr int largestTenths = 1500;
    Trial trial{image,
                radius,
                std::min(radius, mostTapsOutwards),
                {},
                std::llround(noise * noise * subdivisions * subdivisions)};
    for (int index = 0; index < candidates; ++index)
        trial.reaches[index] =
            std::clamp(static_cast<int>(std::lround(10 * noise * multiples[index])), 1, largestTenths) *
            subdivisions / 4;
    const Risks risks = risksOf(trial);
    return trial.reaches[std::min_element(risks.begin(), risks.end()) - risks.begin()] * 4 / subdivisions;
}

} // namespace satin
