#include "support/reference_edit.h"

#include "support/reference.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

int brightnessAt(const View& image, Point point)
{
    if (image.format.colourCount() == 1)
        return image.sample(point, 0);
    return (2126 * image.sample(point, 0) + 7152 * image.sample(point, 1) + 722 * image.sample(point, 2) +
            5000) /
           10000;
}

Image referencePass(const View& source, const SurfaceBlur& blur)
{
    const PixelFormat format = source.format;
    const Image brightness = drawImage(
        source.size, {format.hasAlpha() ? Channels::GreyAlpha : Channels::Grey, format.depth},
        [&](Point point, int channel) {
            return channel == 0 ? brightnessAt(source, point) : source.sample(point, format.colourCount());
        });
    const Image blurred =
        referenceBlur(blur.mode == Mode::Luma ? brightness.view() : source, blur.settings());
    return drawImage(source.size, format, [&](Point point, int channel) {
        if (channel == format.colourCount())
            return source.sample(point, channel);
        const int change = brightnessAt(blurred.view(), point) - brightnessAt(source, point);
        const int value = blur.mode == Mode::Luma ? source.sample(point, channel) + change
                                                  : blurred.view().sample(point, channel) -
                                                        (blur.mode == Mode::Chroma ? change : 0);
        return std::clamp(value, 0, format.maximum());
    });
}

Image referenceOperation(const View& source, const SurfaceBlur& blur)
{
    Image result = Image::copyOf(source);
    for (int pass = 0; pass < blur.passes; ++pass)
        result = referencePass(result.view(), blur);
    return result;
}

Image referenceLayer(const View& input, const Layer& layer)
{
    const Image filtered = referenceOperation(input, std::get<SurfaceBlur>(layer.operation));
    const TonalRange tones = layer.blend.tones;
    const int unit = input.format.unitsPerLevel();
    const int fade = tones.softness == 0 ? 1 : tones.softness * unit;
    return drawImage(input.size, input.format, [&](Point point, int channel) {
        const int brightness = brightnessAt(input, point);
        const int tone = std::clamp(
            std::min(brightness - tones.low * unit, tones.high * unit - brightness) + fade, 0, fade);
        const std::int64_t part =
            std::int64_t{layer.blend.amount} * tone * (layer.mask.exists() ? layer.mask.at(point) : 65'535);
        const std::int64_t whole = std::int64_t{100} * fade * 65'535;
        return static_cast<int>(referenceRound(input.sample(point, channel) * (whole - part) +
                                                   filtered.view().sample(point, channel) * part,
                                               whole));
    });
}

} // namespace

Image referenceEdit(const View& source, const Edit& edit)
{
    Image result = Image::copyOf(source);
    for (const Layer& layer : edit.layers) {
        if (layer.visible)
            result = referenceLayer(result.view(), layer);
    }
    return result;
}

Edit variedEdit(Size size)
{
    return {{
        {SurfaceBlur{3, 400, Mode::Chroma}, {.amount = 80}},
        {.operation = SurfaceBlur{5, 2550}, .visible = false},
        {SurfaceBlur{3, 400, Mode::Luma, 3},
         {.tones = {60, 170, 40}},
         Mask(noiseImage(size, grey8, 1).view())},
        {SurfaceBlur{3, 400, Mode::Rgb, 2}, {.amount = 50}, Mask(noiseImage(size, grey16, 2).view())},
    }};
}

} // namespace satin::test
