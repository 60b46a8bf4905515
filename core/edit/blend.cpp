#include "edit/blend.h"

#include "base/error.h"
#include "base/never_destroyed.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/vectorised.h"
#include "edit/blend_arguments.h"
#include "image/sample_layout.h"
#include "kernels/common/brightness.h"

#include <string>
#include <utility>
#include <vector>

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

/// `kernels::blendSample` for a denominator below 2^31, in arithmetic that vectorises. The float only names
/// the two integers between which the result lies, or just under the lower. The exact remainder chooses.
int blendNarrowSample(int input, int filtered, unsigned numerator, unsigned denominator, float roughShare)
{
    const int change =
        static_cast<int>(static_cast<float>(filtered - input) * roughShare + 65536.25F) - 65536;
    const auto remainder = static_cast<int>((filtered - input) * numerator - change * denominator);
    const int lower = input + change;
    // The denominator is even, as a multiple of 100.
    return lower + (remainder + (lower & 1) > static_cast<int>(denominator / 2) ? 1 : 0);
}

/// `target` starts as the full effect. `Integer` holds the blend's denominator. Alpha is the same on both
/// sides, so it comes through unchanged.
template <typename Sample, int Channels, typename Integer>
void blendRow(const Sample* __restrict input, const std::uint16_t* __restrict mask, Sample* __restrict target,
              int width, kernels::BlendArguments blend)
{
    using namespace kernels;
    const auto denominator = static_cast<Integer>(blendDenominator(blend));
    const float reciprocal = 1 / static_cast<float>(denominator);
    for (int x = 0; x < width; ++x, input += Channels, target += Channels) {
        const auto numerator = static_cast<Integer>(
            blendNumerator(blend, mask[x], SATIN_BRIGHTNESS(input, coloursIn<Channels>)));
        const float roughShare = static_cast<float>(numerator) * reciprocal;
        for (int channel = 0; channel < Channels; ++channel) {
            target[channel] = static_cast<Sample>(
                sizeof(Integer) == sizeof(int)
                    ? blendNarrowSample(input[channel], target[channel], numerator, denominator, roughShare)
                    : blendSample(input[channel], target[channel], numerator, denominator, roughShare));
        }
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
    static const NeverDestroyed<Parameter> parameter({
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
    });
    return *parameter;
}

void Blend::validate() const
{
    amountParameter().check(amount);
    checkedTones(tones, formatTonalRange(tones));
}

void checkMaskSize(Size maskSize, Size imageSize)
{
    if (maskSize != imageSize) {
        throw Error(
            Error::Kind::Usage,
            Message("mask-size",
                    "the mask is %1 x %2 pixels but the picture is %3 x %4; they must be the same size",
                    maskSize.width, maskSize.height, imageSize.width, imageSize.height));
    }
}

void checkMask(const View& mask, Size imageSize)
{
    checkMaskSize(mask.size, imageSize);
    if (mask.format.channels != Channels::Grey)
        throw Error(Error::Kind::Usage,
                    Message("mask-not-grey", "the mask must be a grey picture without alpha"));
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
    const int width = input.size.width;
    withSampleLayout(input.format, [&]<typename Sample>(Sample, auto channels) {
        const auto blendOneRow = std::in_range<int>(blendDenominator(arguments))
                                     ? vectorised<blendRow<Sample, channels, int>>
                                     : vectorised<blendRow<Sample, channels, std::int64_t>>;
        parallelRows(0, input.size.height, width, [&](int top, int bottom) {
            std::vector<std::uint16_t> maskRow(width, 1);
            for (int y = top; y < bottom; ++y) {
                if (mask != nullptr) {
                    withSampleType(mask->format.depth, [&]<typename Value>(Value) {
                        std::copy_n(mask->row<Value>(y), width, maskRow.begin());
                    });
                }
                if (filtered.data != target.data)
                    std::copy_n(filtered.row(y), filtered.rowBytes(), target.row(y));
                blendOneRow(input.row<Sample>(y), maskRow.data(), target.row<Sample>(y), width, arguments);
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
