#include "skin/patch.h"

#include "base/vectorised.h"
#include "statistics/weights.h"

#include <array>

namespace satin::skin {
namespace {

/// Colours multiplied by alpha, and then alpha, from 0 to 1.
using Sums = std::array<float, 4>;

template <typename Sample>
void addPixel(const View& pixels, int x, int y, float weight, Sums& sums)
{
    if (x < 0 || y < 0 || x >= pixels.size.width || y >= pixels.size.height)
        return;
    constexpr float perUnit = 1.0F / std::numeric_limits<Sample>::max();
    const int colours = pixels.format.colourCount();
    const Sample* pixel = pixels.row<Sample>(y) + x * pixels.format.channelCount();
    if (pixels.format.hasAlpha())
        weight *= pixel[colours] * perUnit;
    for (int channel = 0; channel < colours; ++channel)
        sums[channel] += weight * perUnit * pixel[channel];
    sums[3] += weight;
}

/// The mean of `count` x `count` bilinear samples, `step` apart, the first of them at `first`.
template <typename Sample>
SATIN_VECTORISED Sums average(const View& pixels, Position first, Position step, int count)
{
    Sums sums{};
    const float share = 1.0F / static_cast<float>(count * count);
    for (int row = 0; row < count; ++row) {
        Position place = first - Position(0.5, 0.5) + double(row) * Position(-step.imag(), step.real());
        for (int column = 0; column < count; ++column, place += step) {
            const auto x = static_cast<int>(std::floor(place.real()));
            const auto y = static_cast<int>(std::floor(place.imag()));
            const auto right = static_cast<float>(place.real() - x);
            const auto below = static_cast<float>(place.imag() - y);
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
        for (int index = 0; index < frame.side * frame.side; ++index) {
            const Position corner(index % frame.side, index / frame.side);
            const Sums sums = average<Sample>(
                source.pixels, frame.toPicture(corner + Position(0.5, 0.5) / double(count)), step, count);
            std::uint16_t* pixel = &samples[static_cast<std::size_t>(index) * channels];
            for (int channel = 0; sums[3] > 0 && channel < channels; ++channel)
                pixel[channel] = static_cast<std::uint16_t>(std::min(1.0F, sums[channel] / sums[3]) * 65'535);
            levels.values[index] = static_cast<float>(Weights::rec709().levelOf(pixel, channels)) / 257;
            alpha.values[index] = sums[3];
        }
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
