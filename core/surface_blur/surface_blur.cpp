#include "surface_blur/surface_blur.h"

#include "base/never_destroyed.h"
#include "surface_blur/auto_threshold.h"
#include "surface_blur/band_height.h"

namespace satin {

Message SurfaceBlur::title()
{
    return Message("surface-blur", "Surface Blur");
}

const std::vector<Field<SurfaceBlur>>& SurfaceBlur::fields()
{
    using Row = Field<SurfaceBlur>;
    static const NeverDestroyed<std::vector<Row>> table({
        Row::of<&SurfaceBlur::radius>({
            .key = "radius",
            .letter = 'r',
            .label = Message("radius-label", "Radius"),
            .noun = Message("radius-noun", "the radius"),
            .explanation =
                Message("radius-explanation",
                        "How far the smoothing reaches, in pixels. Larger evens out larger blotches."),
            .summary = "Reach of the blur",
            .unit = Parameter::Unit::Pixels,
            .minimum = 1,
            .maximum = BlurSettings::maximumRadius,
            .isMain = true,
            .sliderCurve = 2,
        }),
        Row::of<&SurfaceBlur::thresholdTenths>({
            .key = "threshold",
            .letter = 't',
            .label = Message("threshold-label", "Threshold"),
            .noun = Message("threshold-noun", "the threshold"),
            .explanation = Message(
                "threshold-explanation",
                "How different two tones may be and still blend. Lower keeps more edges and texture."),
            .summary = "Differences to smooth",
            .unit = Parameter::Unit::Levels,
            .minimum = 1,
            .maximum = BlurSettings::maximumThresholdTenths,
            .stepsPerUnit = 10,
            .isMain = true,
            .sliderCurve = 2.7,
        }),
        Row::of<&SurfaceBlur::mode>({
            .key = "mode",
            .label = Message("mode-label", "Mode"),
            .noun = Message("mode-noun", "the mode"),
            .explanation = Message("mode-explanation", "What is smoothed. Colour only removes coloured "
                                                       "speckle and keeps every detail of brightness."),
            .summary = "Smooth every channel, brightness alone, or colour alone",
            .choices = {{"rgb", Message("mode-rgb", "All channels")},
                        {"luma", Message("mode-luma", "Brightness only")},
                        {"chroma", Message("mode-chroma", "Colour only")}},
        }),
        Row::of<&SurfaceBlur::passes>({
            .key = "passes",
            .label = Message("passes-label", "Passes"),
            .noun = Message("passes-noun", "the number of passes"),
            .explanation =
                Message("passes-explanation",
                        "How often the filter runs on its own result. More gives flat, painted areas."),
            .summary = "Times to apply the filter",
            .minimum = 1,
            .maximum = maximumPasses,
        }),
        Row::of<&SurfaceBlur::texture>({
            .key = "texture",
            .label = Message("texture-label", "Texture"),
            .noun = Message("texture-noun", "the texture"),
            .explanation = Message("texture-explanation", "How much fine detail stays. At 100%, blotches go "
                                                          "and pores are left as they were."),
            .summary = "Fine detail to keep",
            .unit = Parameter::Unit::Percent,
            .maximum = 100,
            .isMain = true,
        }),
        Row::of<&SurfaceBlur::textureSizeTenths>({
            .key = "texture_size",
            .label = Message("texture-size-label", "Texture size"),
            .noun = Message("texture-size-noun", "the texture size"),
            .explanation = Message("texture-size-explanation",
                                   "The size of the detail that Texture keeps. Larger keeps fine lines too."),
            .summary = "Size of that detail",
            .unit = Parameter::Unit::Pixels,
            .minimum = Texture::smallestSizeTenths,
            .maximum = Texture::largestSizeTenths,
            .stepsPerUnit = 10,
            .sliderCurve = 2,
        }),
        Row::of<&SurfaceBlur::thresholdUnit>({
            .key = "threshold_unit",
            .label = Message("threshold-unit-label", "Threshold in"),
            .noun = Message("threshold-unit-noun", "the threshold's unit"),
            .explanation = Message(
                "threshold-unit-explanation",
                "With Bands, a threshold of 1 is the height of the steps that are measured in this picture."),
            .summary = "Count the threshold in levels, or in the picture's steps",
            .choices = {{"levels", Message("threshold-unit-levels", "Levels")},
                        {"bands", Message("threshold-unit-bands", "Bands")}},
        }),
    });
    return *table;
}

Footprint SurfaceBlur::footprint() const
{
    const Footprint blur{.margin = radius * passes};
    return texture > 0 ? blur.then(Texture{texture, textureSizeTenths}.footprint()) : blur;
}

Cost SurfaceBlur::cost(PixelFormat format) const
{
    const bool eightBits = format.depth == Depth::Eight;
    const int side = 2 * radius + 1;
    // At 8 bits the level method bounds the work. At 16, every sample may fall back to its whole window.
    constexpr int mostTapsAtEightBits = 200;
    const int ofRadius = radius <= 3 ? 1 : radius <= 10 ? 4 : radius <= 50 ? 7 : 14;
    // At 16 bits a small threshold needs closer levels, and so more of them.
    const int ofDepth = eightBits ? 1 : radius > 10 && thresholdTenths.value_or(0) < 30 ? 6 : 2;
    return {.typical = passes * ofRadius * ofDepth,
            .worstCaseTaps = passes * (eightBits ? mostTapsAtEightBits : side * side)};
}

SurfaceBlur SurfaceBlur::measuredOn(const Original& original) const
{
    SurfaceBlur measured = *this;
    if (!thresholdTenths)
        measured.thresholdTenths = suggestThreshold(original.pixels(), radius, original.noise().deviation);
    else if (thresholdUnit == ThresholdUnit::Bands)
        measured.thresholdTenths = std::min(*thresholdTenths * bandHeightOf(original.pixels()),
                                            BlurSettings::maximumThresholdTenths);
    measured.thresholdUnit = ThresholdUnit::Levels;
    return measured;
}

SurfaceBlur SurfaceBlur::draft(int halvings) const
{
    SurfaceBlur scaled = *this;
    scaled.radius = std::max(1, (radius + (1 << halvings) / 2) >> halvings);
    scaled.textureSizeTenths = std::max(Texture::smallestSizeTenths, textureSizeTenths >> halvings);
    return scaled;
}

std::vector<SurfaceBlur> SurfaceBlur::steps() const
{
    std::vector<SurfaceBlur> all(passes, {radius, thresholdTenths, mode});
    return all;
}

} // namespace satin
