#include "denoise/denoise.h"

#include "base/never_destroyed.h"
#include "denoise/denoise_plan.h"
#include "denoise/learned.h"
#include "denoise/line_plan.h"

#include <numbers>

namespace satin {
namespace {

bool evensLines(const Denoise& operation)
{
    return operation.luminance > 0 && operation.measurement && operation.measurement->lines.deviation > 0;
}

} // namespace

Message Denoise::title()
{
    return Message("denoise", "Denoise");
}

const std::vector<Field<Denoise>>& Denoise::fields()
{
    using Row = Field<Denoise>;
    constexpr int mostPercent = 300;
    static const NeverDestroyed<std::vector<Row>> table({
        Row::of<&Denoise::luminance>({
            .key = "luminance",
            .label = Message("luminance-label", "Luminance"),
            .noun = Message("luminance-noun", "the luminance strength"),
            .explanation = Message(
                "luminance-explanation",
                "How much grain to remove. At 100% it is the noise that was measured in this picture."),
            .summary = "Grain to remove, where 100 is the measured noise",
            .unit = Parameter::Unit::Percent,
            .maximum = mostPercent,
            .isMain = true,
        }),
        Row::of<&Denoise::colour>({
            .key = "colour",
            .label = Message("colour-label", "Colour"),
            .noun = Message("colour-noun", "the colour strength"),
            .explanation =
                Message("colour-explanation",
                        "How much coloured speckle to remove. Too much drains small coloured things."),
            .summary = "Colour noise to remove, where 100 is the measured noise",
            .unit = Parameter::Unit::Percent,
            .maximum = mostPercent,
            .isMain = true,
        }),
        Row::of<&Denoise::detail>({
            .key = "detail_kept",
            .label = Message("detail-label", "Detail"),
            .noun = Message("detail-noun", "the detail kept"),
            .explanation = Message("detail-explanation",
                                   "Higher keeps more faint texture, and some fine grain with it."),
            .summary = "Faint texture to keep, with its grain",
            .maximum = 100,
            .isMain = true,
        }),
        Row::of<&Denoise::jpeg>({
            .key = "jpeg",
            .label = Message("jpeg-label", "JPEG"),
            .noun = Message("jpeg-noun", "the JPEG strength"),
            .explanation =
                Message("jpeg-explanation",
                        "How much of a JPEG's blocks and ringing to remove. At 100% it follows the quality "
                        "that the file was saved at. Other files are not affected."),
            .summary = "JPEG artefacts to remove, where 100 follows the file's tables",
            .unit = Parameter::Unit::Percent,
            .maximum = mostPercent,
        }),
        Row::of<&Denoise::hotPixels>({
            .key = "hot_pixels",
            .label = Message("hot-pixels-label", "Hot pixels"),
            .noun = Message("hot-pixels-noun", "the choice for hot pixels"),
            .explanation =
                Message("hot-pixels-explanation",
                        "Long exposures leave single bright pixels. Stars are spared, because their light "
                        "spreads to the pixels around them."),
            .summary = "Whether to remove lone bright pixels",
            .choices = {{"keep", Message("hot-pixels-keep", "Keep")},
                        {"remove", Message("hot-pixels-remove", "Remove")}},
        }),
        Row::of<&Denoise::method>({
            .key = "method",
            .label = Message("method-label", "Method"),
            .noun = Message("method-noun", "the method"),
            .explanation = Message("method-explanation",
                                   "Learned is a neural network, and the cleanest on photographs. Classic is "
                                   "a plain filter, which suits measured data. Auto goes by the picture."),
            .summary = "A network for photographs, or a filter for measured data",
            .choices = {{"auto", Message("method-auto", "Auto")},
                        {"learned", Message("method-learned", "Learned")},
                        {"classic", Message("method-classic", "Classic")}},
        }),
    });
    return *table;
}

Footprint Denoise::footprint() const
{
    if (onlyEvensLines())
        return denoise::lineFootprint;
    const Footprint filter =
        isLearned() ? Footprint{network::margin, network::cell} : Footprint{denoise::margin, denoise::grid};
    return evensLines(*this) ? denoise::lineFootprint.then(filter) : filter;
}

std::vector<Denoise> Denoise::steps() const
{
    if (onlyEvensLines() || !evensLines(*this))
        return {*this};
    std::vector both{*this, *this};
    both.front().measurement.value().onlyLines = true;
    both.back().measurement.value().lines = {};
    return both;
}

Cost Denoise::cost(PixelFormat format) const
{
    if (isLearned())
        return {.typical = 40, .worstCaseTaps = 8000};
    // Each of two passes has up to 32 blocks over a sample, but they share most of their transforms.
    return {.typical = 15 * format.colourCount(), .worstCaseTaps = 2000};
}

Denoise Denoise::measuredOn(const Original& original) const
{
    Denoise measured = *this;
    if (method == DenoiseMethod::Auto)
        measured.method = original.isMeasuredData() ? DenoiseMethod::Classic : DenoiseMethod::Learned;
    if (!measurement && original.filters() && measured.isLearned())
        measured.measurement = {
            .givenMap = denoise::givenMapOf(original), .isSensorLight = true, .filters = *original.filters()};
    // In measured data, such as a spectrum, faint lines may be the very signal.
    else if (!measurement)
        measured.measurement = {original.noise(), artefactsOf(original.jpeg()), denoise::givenMapOf(original),
                                original.isMeasuredData(),
                                original.isMeasuredData() ? LineNoise{} : original.lineNoise()};
    return measured;
}

Denoise Denoise::draft(int halvings) const
{
    Denoise scaled = *this;
    // A smaller copy is of the developed picture, in which the network finds whatever noise there is.
    if (halvings > 0 && measurement.value().isSensorLight)
        scaled.measurement = {NoiseProfile::white(1)};
    for (int step = 0; step < halvings; ++step) {
        Measurement& smaller = scaled.measurement.value();
        smaller.noise.spectra = halved(smaller.noise.spectra);
        smaller.noise.falloff = smaller.noise.falloff.halved();
        smaller.lines.deviation /= std::numbers::sqrt2_v<float>;
        smaller.lines.stripDeviation /= 2;
        smaller.artefacts = halved(smaller.artefacts);
        // The noise there is of another kind, which the network finds.
        smaller.givenMap = {};
        // In a smaller copy, stars are single pixels too.
        scaled.hotPixels = HotPixels::Keep;
    }
    return scaled;
}

} // namespace satin
