#include "surface_blur/brightness.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "image/sample_layout.h"
#include "kernels/common/brightness.h"

#include <array>
#include <limits>
#include <vector>

namespace satin {
namespace {

using kernels::brightnessOfColour;

/// Writes each pixel's brightness, and with `KeepsAlpha` any alpha after it.
template <typename Sample, int Channels, bool KeepsAlpha>
void takeBrightness(const Sample* pixels, int width, Sample* grey)
{
    constexpr int step = KeepsAlpha && Channels % 2 == 0 ? 2 : 1;
    for (int x = 0; x < width; ++x) {
        const Sample* pixel = pixels + x * Channels;
        grey[x * step] = static_cast<Sample>(SATIN_BRIGHTNESS(pixel, coloursIn<Channels>));
        if constexpr (step == 2)
            grey[x * step + 1] = pixel[Channels - 1];
    }
}

template <typename Sample, int Channels>
void moveToBrightness(Sample* pixels, int width, const Sample* wanted)
{
    constexpr int maximum = std::numeric_limits<Sample>::max();
    for (int x = 0; x < width; ++x) {
        Sample* pixel = pixels + x * Channels;
        const int lift = wanted[x] - SATIN_BRIGHTNESS(pixel, 3);
        for (int channel = 0; channel < Channels; ++channel)
            pixel[channel] = static_cast<Sample>(
                std::min(std::max(pixel[channel] + (channel < 3 ? lift : 0), 0), maximum));
    }
}

template <typename Sample>
void brightnessOfRow(const View& pixels, int y, Sample* levels)
{
    constexpr std::array byChannels{
        vectorised<takeBrightness<Sample, 1, false>>, vectorised<takeBrightness<Sample, 2, false>>,
        vectorised<takeBrightness<Sample, 3, false>>, vectorised<takeBrightness<Sample, 4, false>>};
    byChannels.at(pixels.format.channelCount() - 1)(pixels.row<Sample>(y), pixels.size.width, levels);
}

} // namespace

Image brightnessOf(const View& colours)
{
    Image image(colours.size,
                {colours.format.hasAlpha() ? Channels::GreyAlpha : Channels::Grey, colours.format.depth});
    image.expectWriting(image.bounds());
    const MutableView grey = image.edit();
    withSampleLayout(colours.format, [&]<typename Sample>(Sample, auto channels) {
        parallelRows(0, grey.size.height, grey.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y)
                vectorised<takeBrightness<Sample, decltype(channels)::value, true>>(
                    colours.row<Sample>(y), grey.size.width, grey.row<Sample>(y));
        });
    });
    return image;
}

void setBrightness(const View& colours, const View& model, const MutableView& target)
{
    const int width = target.size.width;
    withSampleType(colours.format.depth, [&]<typename Sample>(Sample) {
        const auto move = colours.format.hasAlpha() ? vectorised<moveToBrightness<Sample, 4>>
                                                    : vectorised<moveToBrightness<Sample, 3>>;
        parallelRows(0, target.size.height, width, [&](int top, int bottom) {
            std::vector<Sample> wanted(width);
            for (int y = top; y < bottom; ++y) {
                brightnessOfRow(model, y, wanted.data());
                if (target.data != colours.data)
                    std::copy_n(colours.row(y), colours.rowBytes(), target.row(y));
                move(target.row<Sample>(y), width, wanted.data());
            }
        });
    });
}

} // namespace satin
