#include "edit/blend.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "edit/blend_arguments.h"
#include "kernels/common/brightness.h"

#include <cmath>
#include <string>

namespace satin {
namespace {

TonalRange checkedTones(TonalRange tones, std::string_view text)
{
    if (tones.low < 0 || tones.low > tones.high || tones.high > 255 || tones.softness < 0 ||
        tones.softness > 255)
        throw Error(
            Error::Kind::Usage,
            Message(
                "tones-value",
                "the tonal range must be LOW,HIGH or LOW,HIGH,SOFTNESS from 0 to 255, low first, not \"%1\"",
                text));
    return tones;
}

template <typename Sample, int Colours>
void blendRow(const View& input, const View& filtered, kernels::BlendArguments blend, const View* mask,
              const MutableView& target, int y)
{
    using namespace kernels;
    const std::int64_t denominator = blendDenominator(blend);
    const float reciprocal = 1 / static_cast<float>(denominator);
    const int step = input.format.channelCount();

    const Sample* from = input.row<Sample>(y);
    const Sample* to = filtered.row<Sample>(y);
    Sample* out = target.row<Sample>(y);
    for (int x = 0; x < input.size.width; ++x, from += step, to += step, out += step) {
        const int maskValue = mask != nullptr ? mask->sample({x, y}, 0) : 1;
        const std::int64_t numerator =
            maskValue == 0 ? 0 : blendNumerator(blend, maskValue, SATIN_BRIGHTNESS(from, Colours));
        if (numerator == 0 || numerator == denominator) {
            const Sample* taken = numerator == 0 ? from : to;
            for (int channel = 0; channel < Colours; ++channel)
                out[channel] = taken[channel];
        } else {
            const float roughShare = static_cast<float>(numerator) * reciprocal;
            for (int channel = 0; channel < Colours; ++channel)
                out[channel] = static_cast<Sample>(
                    blendSample(from[channel], to[channel], numerator, denominator, roughShare));
        }
        if (step > Colours)
            out[Colours] = from[Colours];
    }
}

} // namespace

TonalRange parseTonalRange(std::string_view text)
{
    const auto pieces = split(text, ',');
    const auto piece = [&](std::size_t index) { return parseSteps(pieces[index]).value_or(-1); };
    TonalRange tones{.low = -1};
    if (pieces.size() == 2)
        tones = {.low = piece(0), .high = piece(1)};
    else if (pieces.size() == 3)
        tones = {piece(0), piece(1), piece(2)};
    return checkedTones(tones, text);
}

std::string formatTonalRange(const TonalRange& tones)
{
    return joined({std::to_string(tones.low), std::to_string(tones.high), std::to_string(tones.softness)},
                  ",");
}

const Parameter& Blend::amountParameter()
{
    static const Parameter parameter{
        .key = "amount",
        .label = Message("amount-label", "Amount"),
        .noun = Message("amount-noun", "the amount"),
        .explanation = Message("amount-explanation",
                               "How much of the effect is mixed in. Less leaves some natural texture."),
        .summary = "Strength",
        .unit = Parameter::Unit::Percent,
        .maximum = 100,
        .standard = Blend{}.amount,
        .isMain = true,
    };
    return parameter;
}

void Blend::validate() const
{
    amountParameter().check(amount);
    checkedTones(tones, formatTonalRange(tones));
}

void checkMaskSize(Size maskSize, Size imageSize)
{
    if (maskSize != imageSize) {
        throw Error(Error::Kind::Usage,
                    Message("mask-size",
                            "the mask is %1 x %2 pixels but the image is %3 x %4; they must be the same size",
                            maskSize.width, maskSize.height, imageSize.width, imageSize.height));
    }
}

void checkMask(const View& mask, Size imageSize)
{
    checkMaskSize(mask.size, imageSize);
    if (mask.format.channels != Channels::Grey)
        throw Error(Error::Kind::Usage,
                    Message("mask-not-grey", "the mask must be a grey image without alpha"));
}

void blendPixels(const View& input, const View& filtered, const Blend& blend, const View* mask,
                 const MutableView& target)
{
    blend.validate();
    checkAlike(input, filtered);
    checkAlike(input, target.readOnly());
    if (mask != nullptr) {
        checkMask(*mask, input.size);
    } else if (blend.isFullStrength()) {
        if (filtered.data != target.data)
            copyPixels(filtered, target);
        return;
    }
    const auto arguments =
        blendArgumentsOf(blend, input.format, mask != nullptr ? std::optional(mask->format) : std::nullopt);
    withSampleType(input.format.depth, [&]<typename Sample>(Sample) {
        const auto blendOne = input.format.colourCount() == 1 ? blendRow<Sample, 1> : blendRow<Sample, 3>;
        parallelRows(0, input.size.height, input.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y)
                blendOne(input, filtered, arguments, mask, target, y);
        });
    });
}

double tonalShare(const TonalRange& tones, double level)
{
    const double outside = std::max({0.0, tones.low - level, level - tones.high});
    return std::max(0.0, 1 - outside / std::max(1, tones.softness));
}

} // namespace satin
