#include "statistics/comparison.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"
#include "statistics/similarity.h"

#include <atomic>
#include <cmath>

namespace satin {
namespace {

struct SquaredError {
    std::uint64_t sum = 0;
    std::uint64_t samples = 0;
};

template <typename Sample>
SquaredError errorOfRow(const Sample* before, const Sample* after, int width, PixelFormat format)
{
    const auto square = [&](int index) {
        const auto distance = static_cast<std::uint32_t>(std::abs(before[index] - after[index]));
        return distance * distance;
    };
    SquaredError error;
    const int step = format.channelCount();
    if (!format.hasAlpha()) {
        for (int index = 0; index < width * step; ++index)
            error.sum += square(index);
        return {error.sum, static_cast<std::uint64_t>(width) * step};
    }
    for (int index = 0; index < width * step; index += step) {
        for (int channel = 0; channel < step - 1 && before[index + step - 1] != 0; ++channel) {
            error.sum += square(index + channel);
            ++error.samples;
        }
    }
    return error;
}

} // namespace

std::optional<double> psnr(const View& before, const View& after)
{
    if (before.size != after.size || before.format != after.format)
        throw Error(Error::Kind::Usage,
                    Message("comparison-unalike", "only pictures of one size and format can be compared"));
    // Three billion 16-bit samples, each as wrong as can be, sum to 1.3e19, which still fits.
    std::atomic<std::uint64_t> sum = 0;
    std::atomic<std::uint64_t> samples = 0;
    withSampleType(before.format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, before.size.height, before.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y) {
                const auto error = vectorised<errorOfRow<Sample>>(before.row<Sample>(y), after.row<Sample>(y),
                                                                  before.size.width, before.format);
                sum += error.sum;
                samples += error.samples;
            }
        });
    });
    if (samples == 0)
        return std::nullopt;
    return psnrOf(static_cast<double>(sum), static_cast<double>(samples), before.format.maximum());
}

std::vector<std::optional<double>> luminanceProfile(const View& image, Point from, Point to, Weights weights)
{
    for (const Point end : {from, to}) {
        if (!image.bounds().contains({end.x, end.y, 1, 1}))
            throw Error(Error::Kind::Usage, Message("line-outside", "the line must lie inside the picture"));
    }
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    const auto along = [steps](int start, int end, std::int64_t step) {
        return static_cast<int>(addRounded(start, (end - start) * step, std::max(1, steps)));
    };
    const int colours = image.format.colourCount();
    std::vector<std::optional<double>> profile(steps + 1);
    for (int step = 0; step <= steps; ++step) {
        const Point point{along(from.x, to.x, step), along(from.y, to.y, step)};
        if (image.format.hasAlpha() && image.sample(point, colours) == 0)
            continue;
        const auto channel = [&](int index) { return image.sample(point, index % colours); };
        profile[step] = (weights.red * channel(0) + weights.green * channel(1) + weights.blue * channel(2)) /
                        double{Weights::total};
    }
    return profile;
}

} // namespace satin
