#include "skin/faces/patch.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "statistics/weights.h"

#include <array>

namespace satin::skin {
namespace {

/// Colours multiplied by alpha, and then alpha, from 0 to 1.
using Sums = std::array<float, 4>;

/// Beyond its edges the picture is mirrored once, so that they are no edges to the filters.
int mirrored(int index, int count)
{
    return std::clamp(index < 0 ? -1 - index : index < count ? index : 2 * count - 1 - index, 0, count - 1);
}

template <typename Sample>
void addPixel(const View& pixels, int x, int y, float weight, Sums& sums)
{
    constexpr float perUnit = 1.0F / std::numeric_limits<Sample>::max();
    const int colours = pixels.format.colourCount();
    const Sample* pixel = pixels.row<Sample>(mirrored(y, pixels.size.height)) +
                          mirrored(x, pixels.size.width) * pixels.format.channelCount();
    if (pixels.format.hasAlpha())
        weight *= pixel[colours] * perUnit;
    for (int channel = 0; channel < colours; ++channel)
        sums[channel] += weight * perUnit * pixel[channel];
    sums[3] += weight;
}

/// Between four RGB pixels that are all in the picture, which most are.
template <typename Sample>
[[gnu::always_inline]] inline void addInnerSample(const Sample* upper, const Sample* lower, float right,
                                                  float below, float weight, Sums& sums)
{
    constexpr float perUnit = 1.0F / std::numeric_limits<Sample>::max();
    for (int channel = 0; channel < 3; ++channel) {
        const float above = upper[channel] + right * static_cast<float>(upper[channel + 3] - upper[channel]);
        const float under = lower[channel] + right * static_cast<float>(lower[channel + 3] - lower[channel]);
        sums[channel] += weight * perUnit * (above + below * (under - above));
    }
    sums[3] += weight;
}

/// The mean of `count` x `count` bilinear samples, `step` apart, the first of them at `first`.
template <typename Sample>
Sums average(const View& pixels, Position first, Position step, int count)
{
    Sums sums{};
    const bool isPlain = pixels.format.channels == Channels::Rgb;
    const float share = 1.0F / static_cast<float>(count * count);
    for (int row = 0; row < count; ++row) {
        Position place = first - Position(0.5, 0.5) + double(row) * Position(-step.imag(), step.real());
        for (int column = 0; column < count; ++column, place += step) {
            const auto x = static_cast<int>(std::floor(place.real()));
            const auto y = static_cast<int>(std::floor(place.imag()));
            const auto right = static_cast<float>(place.real() - x);
            const auto below = static_cast<float>(place.imag() - y);
            if (isPlain && std::min(x, y) >= 0 && x + 1 < pixels.size.width && y + 1 < pixels.size.height) {
                addInnerSample(pixels.row<Sample>(y) + 3 * x, pixels.row<Sample>(y + 1) + 3 * x, right, below,
                               share, sums);
                continue;
            }
            addPixel<Sample>(pixels, x, y, share * (1 - right) * (1 - below), sums);
            addPixel<Sample>(pixels, x + 1, y, share * right * (1 - below), sums);
            addPixel<Sample>(pixels, x, y + 1, share * (1 - right) * below, sums);
            addPixel<Sample>(pixels, x + 1, y + 1, share * right * below, sums);
        }
    }
    return sums;
}

} // namespace

Patch::Patch(const Source& source, const Frame& frame)
    : colours({frame.side, frame.side, 3}), levels(frame.side), alpha(frame.side)
{
    const int channels = source.pixels.format.colourCount();
    // Nine samples a pixel keep noise and pores from aliasing much, however large the picture is.
    const int count = std::clamp(static_cast<int>(std::ceil(std::abs(frame.edge) / frame.side / 1.6)), 1, 3);
    const Position step = frame.edge / double(frame.side * count);
    std::vector<std::uint16_t> samples(alpha.values.size() * channels);
    withSampleType(source.pixels.format.depth, [&]<typename Sample>(Sample) {
        const auto takePixel = [&](int column, int row) {
            const int index = row * frame.side + column;
            const Position first =
                frame.toPicture(Position(column, row) + Position(0.5, 0.5) / double(count));
            const Sums sums = vectorised<average<Sample>>(source.pixels, first, step, count);
            std::uint16_t* pixel = &samples[static_cast<std::size_t>(index) * channels];
            for (int channel = 0; sums[3] > 0 && channel < channels; ++channel)
                pixel[channel] = static_cast<std::uint16_t>(std::min(1.0F, sums[channel] / sums[3]) * 65'535);
            levels.values[index] = static_cast<float>(Weights::rec709().levelOf(pixel, channels)) / 257;
            const bool isInside = first.real() >= 0 && first.real() < source.pixels.size.width &&
                                  first.imag() >= 0 && first.imag() < source.pixels.size.height;
            alpha.values[index] = isInside ? sums[3] : 0;
        };
        parallelRows(0, frame.side, frame.side * count, [&](int top, int bottom) {
            for (int index = top * frame.side; index < bottom * frame.side; ++index)
                takePixel(index % frame.side, index / frame.side);
        });
    });

    if (source.toSrgb)
        source.toSrgb({reinterpret_cast<std::byte*>(samples.data()),
                       {frame.side, frame.side},
                       {channels == 1 ? Channels::Grey : Channels::Rgb, Depth::Sixteen},
                       sizeof samples[0] * channels * frame.side});
    for (std::size_t index = 0; index < colours.values.size(); ++index)
        colours.values[index] = static_cast<float>(samples[channels == 1 ? index / 3 : index]) / 65'535;
}

Tensor Patch::toInput(float black) const
{
    Tensor input = colours;
    for (std::size_t index = 0; index < input.values.size(); ++index)
        input.values[index] = black + (1 - black) * input.values[index] * alpha.values[index / 3];
    return input;
}

} // namespace satin::skin
