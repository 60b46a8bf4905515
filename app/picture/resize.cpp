#include "picture/resize.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "image/sample_layout.h"
#include "picture/pixel_conversion.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace satin {
namespace {

constexpr int lobes = 3;

double lanczos(double distance)
{
    const double angle = std::numbers::pi * distance;
    if (std::abs(distance) >= lobes)
        return 0;
    return angle == 0 ? 1 : lobes * std::sin(angle) * std::sin(angle / lobes) / (angle * angle);
}

/// For each place along one side of the result, the run of the source that it takes, and with what weights.
class Taps {
public:
    Taps(int from, int to)
    {
        const double step = static_cast<double>(from) / to;
        const double width = std::max(1.0, step);
        const int span = static_cast<int>(std::ceil(2 * lobes * width));
        m_count = std::min(from, span);
        for (int place = 0; place < to; ++place) {
            const double centre = (place + 0.5) * step - 0.5;
            const int start = static_cast<int>(std::floor(centre - lobes * width)) + 1;
            const int first = m_firsts.emplace_back(std::clamp(start, 0, from - m_count));
            // The pixel at an edge also stands for those beyond it.
            std::vector<double> weights(m_count);
            for (int tap = start; tap < start + span; ++tap)
                weights[std::clamp(tap, 0, from - 1) - first] += lanczos((tap - centre) / width);
            const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
            for (const double weight : weights)
                m_weights.push_back(static_cast<float>(weight / total));
        }
    }

    int firstOf(int place) const { return m_firsts[place]; }
    std::span<const float> weightsOf(int place) const
    {
        return {&m_weights[place * std::size_t(m_count)], std::size_t(m_count)};
    }

private:
    int m_count = 0;
    std::vector<int> m_firsts;
    std::vector<float> m_weights;
};

/// Adds `Count` weighted rows at once, which saves most loads and stores of the sums.
template <typename Sample, int Channels, int Count>
void addRows(const View& pixels, int top, const float* weights, float* __restrict sums)
{
    constexpr bool hasAlpha = Channels % 2 == 0;
    constexpr int together = hasAlpha ? Channels : 1;
    std::array<const Sample*, Count> rows{};
    for (int row = 0; row < Count; ++row)
        rows[row] = pixels.row<Sample>(top + row);
    const int length = pixels.size.width * Channels;
    for (int at = 0; at < length; at += together) {
#pragma GCC unroll 4
        for (int row = 0; row < Count; ++row) {
            const float weight = hasAlpha ? weights[row] * rows[row][at + together - 1] : weights[row];
            for (int channel = 0; channel < together; ++channel)
                sums[at + channel] +=
                    hasAlpha && channel == together - 1 ? weight : weight * rows[row][at + channel];
        }
    }
}

/// `sums` has a row of the source's width, and room for one more vector.
template <typename Sample, int Channels>
void resizeRow(const View& pixels, int top, std::span<const float> down, const Taps& across,
               std::span<float> sums, std::span<Sample> result)
{
    std::ranges::fill(sums, 0.0F);
    int row = 0;
    for (; row + 4 <= std::ssize(down); row += 4)
        addRows<Sample, Channels, 4>(pixels, top + row, &down[row], sums.data());
    for (; row < std::ssize(down); ++row)
        addRows<Sample, Channels, 1>(pixels, top + row, &down[row], sums.data());

    // A vector takes one pixel, and in its spare lanes whatever follows.
    using Pixel [[gnu::vector_size(4 * sizeof(float))]] = float;
    constexpr float white = std::numeric_limits<Sample>::max();
    for (int x = 0; x < std::ssize(result) / Channels; ++x) {
        const float* next = &sums[across.firstOf(x) * Channels];
        Pixel sum{};
        for (const float weight : across.weightsOf(x)) {
            Pixel tap;
            std::memcpy(&tap, std::exchange(next, next + Channels), sizeof tap);
            sum += weight * tap;
        }
        if constexpr (Channels % 2 == 0) {
            const float alpha = sum[Channels - 1];
            sum = alpha > 0 ? sum / alpha : Pixel{};
            sum[Channels - 1] = alpha;
        }
        for (int channel = 0; channel < Channels; ++channel)
            result[x * Channels + channel] =
                static_cast<Sample>(std::nearbyint(std::clamp<float>(sum[channel], 0, white)));
    }
}

} // namespace

Size fittedSize(Size size, int side)
{
    const int longer = std::max(size.width, size.height);
    const auto scaled = [&](int length) {
        return std::max<int>(1, static_cast<int>(rescaled(length, longer, side)));
    };
    return longer <= side ? size : Size{scaled(size.width), scaled(size.height)};
}

Image resized(const View& pixels, Size size)
{
    const Taps across(pixels.size.width, size.width);
    const Taps down(pixels.size.height, size.height);
    Image image(size, pixels.format);
    const MutableView result = image.edit();
    const int pixelsReadPerRow = static_cast<int>(pixels.size.area() / size.height);
    withSampleLayout(pixels.format, [&]<typename Sample>(Sample, auto channels) {
        parallelRows(0, size.height, pixelsReadPerRow, [&](int top, int bottom) {
            std::vector<float> sums(pixels.size.width * channels + 4);
            for (int y = top; y < bottom; ++y)
                vectorised<resizeRow<Sample, channels>>(
                    pixels, down.firstOf(y), down.weightsOf(y), across, sums,
                    {result.row<Sample>(y), std::size_t(size.width * channels)});
        });
    });
    return image;
}

} // namespace satin
