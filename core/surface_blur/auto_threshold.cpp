#include "surface_blur/auto_threshold.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "statistics/noise.h"
#include "surface_blur/blur_settings.h"

#include <array>
#include <cmath>
#include <vector>

// The best threshold is a multiple of the noise, but which depends on the picture: a smooth one bears twice
// what a detailed one does. Stein's unbiased risk estimate tells the squared error of a result f for a noisy
// sample y without the clean picture: up to a constant it is (f - y)^2 + 2 noise^2 df/dy. Summed over some
// thousands of windows for several multiples, it picks one. All is in integers, so that every machine picks
// the same.

namespace satin {
namespace {

constexpr int candidates = 8;
constexpr std::array<double, candidates> multiples{0.5, 0.75, 1.0, 1.3, 1.7, 2.2, 3.0, 4.5};
/// Wider windows are thinned to this many taps from the centre outwards.
constexpr int mostSteps = 6;
constexpr std::int64_t mostTaps = 12'000'000;
/// Values are taken in sixteenths of an 8-bit level.
constexpr int fine = 16;

using Row = std::array<std::int32_t, candidates>;
using Risks = std::array<std::int64_t, candidates>;

struct Trial {
    View image;
    int radius;
    int steps;
    /// For each candidate, the distance at which the weight reaches zero.
    Row reaches;
    std::int64_t variance;
};

template <typename Sample>
SATIN_VECTORISED void addRisks(const Trial& trial, Point centre, int channel, Risks& risks)
{
    const View& image = trial.image;
    const int step = image.format.channelCount();
    const auto pixelAt = [&](int dx, int dy) {
        return image.row<Sample>(std::clamp(centre.y + dy, 0, image.size.height - 1)) +
               std::clamp(centre.x + dx, 0, image.size.width - 1) * step;
    };
    const auto hidden = [&](const Sample* pixel) { return image.format.hasAlpha() && pixel[step - 1] == 0; };
    const auto valueOf = [&](const Sample* pixel) {
        return pixel[channel] * fine / (sizeof(Sample) == 1 ? 1 : 257);
    };
    if (hidden(pixelAt(0, 0)))
        return;

    // Of the taps within reach: their weights, weighted differences, signs and distances. 168 taps fit 32
    // bits.
    Row weights{};
    Row moments{};
    Row signs{};
    Row distances{};
    const int own = valueOf(pixelAt(0, 0));
    const Row reaches = trial.reaches;
    for (int row = -trial.steps; row <= trial.steps; ++row) {
        for (int column = -trial.steps; column <= trial.steps; ++column) {
            const Sample* pixel =
                pixelAt(column * trial.radius / trial.steps, row * trial.radius / trial.steps);
            if ((row == 0 && column == 0) || hidden(pixel))
                continue;
            const int difference = valueOf(pixel) - own;
            const int sign = (difference > 0 ? 1 : 0) - (difference < 0 ? 1 : 0);
#pragma GCC unroll 1 // Left as a loop, it becomes vector code; unrolled first, it does not.
            for (int index = 0; index < candidates; ++index) {
                const int weight = std::max(0, reaches[index] - sign * difference);
                // A tap at the very end of the reach counts half.
                const int halves = (weight > 0 ? 1 : 0) + (reaches[index] >= sign * difference ? 1 : 0);
                weights[index] += weight;
                moments[index] += weight * difference;
                signs[index] += halves * sign;
                distances[index] += halves * sign * difference;
            }
        }
    }

    // Each tap that was read stands for `taps / read` of the window's.
    const std::int64_t taps = 4 * trial.radius * (trial.radius + 1);
    const std::int64_t read = 4 * trial.steps * (trial.steps + 1);
    for (int index = 0; index < candidates; ++index) {
        const std::int64_t weight = read * reaches[index] + taps * weights[index];
        const std::int64_t change = taps * moments[index] / weight;
        const std::int64_t slope =
            2 * read * reaches[index] + taps * (distances[index] - change * signs[index]);
        risks[index] += change * change + trial.variance * slope / weight;
    }
}

Risks risksOf(const Trial& trial)
{
    const View& image = trial.image;
    const std::int64_t places =
        std::min<std::int64_t>(200'000, mostTaps / ((2 * trial.steps + 1) * (2 * trial.steps + 1)));
    const int stride = static_cast<int>(std::ceil(std::sqrt(
        static_cast<double>(image.size.area() * image.format.colourCount()) / static_cast<double>(places))));
    std::vector<Risks> rows((image.size.height + stride - 1) / stride);
    withSampleType(image.format.depth, [&]<typename Sample>(Sample) {
        parallelFor(static_cast<int>(rows.size()), [&](int row, int) {
            for (int x = row % std::min(stride, image.size.width); x < image.size.width; x += stride) {
                for (int channel = 0; channel < image.format.colourCount(); ++channel)
                    addRisks<Sample>(trial, {x, row * stride}, channel, rows[row]);
            }
        });
    });
    Risks total{};
    for (const Risks& row : rows)
        std::transform(total.begin(), total.end(), row.begin(), total.begin(), std::plus<>());
    return total;
}

} // namespace

int suggestThreshold(const View& image, int radius)
{
    BlurSettings{.radius = radius}.validate();
    const double noise = estimateNoise(image).value_or(0) / image.format.unitsPerLevel();
    // Beyond this threshold a window's moments could overflow; no photograph's noise asks for it.
    constexpr int largestTenths = 1500;
    Trial trial{image, radius, std::min(radius, mostSteps), {}, std::llround(noise * noise * fine * fine)};
    for (int index = 0; index < candidates; ++index)
        trial.reaches[index] =
            std::clamp(static_cast<int>(std::lround(10 * noise * multiples[index])), 1, largestTenths) *
            fine / 4;
    const Risks risks = risksOf(trial);
    return trial.reaches[std::min_element(risks.begin(), risks.end()) - risks.begin()] * 4 / fine;
}

} // namespace satin
