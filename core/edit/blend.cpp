#include "edit/blend.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/vectorised.h"
#include "edit/blend_arguments.h"
#include "image/sample_layout.h"
#include "kernels/common/brightness.h"

#include <cstring>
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

/// `maskAt(x)` gives the mask's value for a pixel of the row.
template <typename Sample, int Channels, typename MaskAt>
void blendRow(const Sample* input, const Sample* filtered, Sample* target, int width,
              kernels::BlendArguments blend, bool readsTones, const MaskAt& maskAt)
{
    using namespace kernels;
    constexpr int colours = Channels < 3 ? 1 : 3;
    const std::int64_t denominator = blendDenominator(blend);
    const float reciprocal = 1 / static_cast<float>(denominator);

    // The row starts as the full effect, which is what most of a painted mask's pixels get.
    if (target != filtered)
        std::copy_n(filtered, width * Channels, target);
    for (int x = 0; x < width; ++x, input += Channels, target += Channels) {
        const int mask = maskAt(x);
        const int brightness = readsTones && mask != 0 ? SATIN_BRIGHTNESS(input, colours) : blend.low;
        const std::int64_t numerator = blendNumerator(blend, mask, brightness);
        if (numerator == 0) {
            std::memcpy(target, input, Channels * sizeof(Sample));
        } else if (numerator != denominator) {
            // Alpha is the same on both sides, so it comes through unchanged.
            const float roughShare = static_cast<float>(numerator) * reciprocal;
            for (int channel = 0; channel < Channels; ++channel)
                target[channel] = static_cast<Sample>(
                    blendSample(input[channel], target[channel], numerator, denominator, roughShare));
        }
    }
}

/// For a blend with no mask and no tonal range. Its arithmetic fits in 32 bits, so the loop vectorises.
template <typename Sample>
SATIN_VECTORISED void blendRowByAmount(const Sample* input, const Sample* filtered, Sample* target,
                                       int samples, unsigned amount)
{
    for (int index = 0; index < samples; ++index) {
        const unsigned hundredths = input[index] * (100 - amount) + filtered[index] * amount;
        const unsigned quotient = hundredths / 100;
        const unsigned remainder = hundredths - 100 * quotient;
        // To nearest, with ties to even.
        target[index] = static_cast<Sample>(quotient + (remainder + quotient % 2 > 50 ? 1 : 0));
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
    withSampleLayout(input.format, [&]<typename Sample>(Sample, auto channels) {
        parallelRows(0, input.size.height, input.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y) {
                const auto blendWith = [&](const auto& maskAt) {
                    blendRow<Sample, decltype(channels)::value>(input.row<Sample>(y), filtered.row<Sample>(y),
                                                                target.row<Sample>(y), input.size.width,
                                                                arguments, !blend.tones.coversAll(), maskAt);
                };
                if (mask == nullptr && blend.tones.coversAll())
                    blendRowByAmount(input.row<Sample>(y), filtered.row<Sample>(y), target.row<Sample>(y),
                                     input.size.width * channels, blend.amount);
                else if (mask == nullptr)
                    blendWith([](int) { return 1; });
                else
                    withSampleType(mask->format.depth, [&]<typename Value>(Value) {
                        blendWith([row = mask->row<Value>(y)](int x) { return row[x]; });
                    });
            }
        });
    });
}

double tonalShare(const TonalRange& tones, double level)
{
    const double outside = std::max({0.0, tones.low - level, level - tones.high});
    return std::max(0.0, 1 - outside / std::max(1, tones.softness));
}

} // namespace satin
