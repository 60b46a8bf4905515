#include "picture/pixel_conversion.h"

#include "base/parallel.h"
#include "statistics/weights.h"

#include <limits>

namespace satin {
namespace {

template <typename From, typename To>
void convertRow(const From* in, PixelFormat from, To* out, PixelFormat to, int width,
                std::uint32_t background)
{
    constexpr std::uint32_t inMaximum = std::numeric_limits<From>::max();
    constexpr std::uint32_t outMaximum = std::numeric_limits<To>::max();
    const bool flattens = from.hasAlpha() && !to.hasAlpha();
    const bool loseColour = from.colourCount() > to.colourCount();
    for (int x = 0; x < width; ++x, in += from.channelCount(), out += to.channelCount()) {
        const std::uint32_t alpha = from.hasAlpha() ? in[from.colourCount()] : inMaximum;
        for (int channel = 0; channel < to.colourCount(); ++channel) {
            const std::uint64_t value = loseColour ? Weights::rec709().level(in[0], in[1], in[2])
                                                   : in[from.colourCount() == 1 ? 0 : channel];
            out[channel] = static_cast<To>(
                flattens ? rescaled(value * alpha + background * inMaximum * (inMaximum - alpha),
                                    inMaximum * inMaximum, outMaximum)
                         : rescaled(value, inMaximum, outMaximum));
        }
        if (to.hasAlpha())
            out[to.colourCount()] = static_cast<To>(rescaled(alpha, inMaximum, outMaximum));
    }
}

template <typename Sample>
void unpremultiplyRow(Sample* pixel, PixelFormat format, int width)
{
    const auto maximum = static_cast<std::uint32_t>(format.maximum());
    for (int x = 0; x < width; ++x, pixel += format.channelCount()) {
        const Sample alpha = pixel[format.colourCount()];
        for (int channel = 0; alpha != 0 && channel < format.colourCount(); ++channel)
            pixel[channel] = static_cast<Sample>(std::min(rescaled(pixel[channel], alpha, maximum), maximum));
    }
}

} // namespace

Image converted(const View& pixels, PixelFormat format, int background)
{
    Image image(pixels.size, format);
    const MutableView target = image.edit();
    withSampleType(pixels.format.depth, [&]<typename From>(From) {
        withSampleType(format.depth, [&]<typename To>(To) {
            parallelRows(0, image.height(), image.width(), [&](int top, int bottom) {
                for (int y = top; y < bottom; ++y)
                    convertRow(pixels.row<From>(y), pixels.format, target.row<To>(y), format, image.width(),
                               background);
            });
        });
    });
    return image;
}

void unpremultiply(const MutableView& pixels)
{
    if (!pixels.format.hasAlpha())
        return;
    withSampleType(pixels.format.depth, [&]<typename Sample>(Sample) {
        for (int y = 0; y < pixels.size.height; ++y)
            unpremultiplyRow(pixels.row<Sample>(y), pixels.format, pixels.size.width);
    });
}

} // namespace satin
