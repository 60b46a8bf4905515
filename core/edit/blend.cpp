#include "edit/blend.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "statistics/weights.h"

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

/// How much of its fade a brightness has left: from 0 to `fadeOf`, in the units of `level`.
template <typename Number>
Number toneOf(const TonalRange& tones, Number level, Number unit, Number fade)
{
    const Number outside = std::max({Number{}, tones.low * unit - level, level - tones.high * unit});
    return std::max(Number{}, fade - outside);
}

/// A hard edge is a fade over one unit.
int fadeOf(const TonalRange& tones, int unit)
{
    return std::max(1, tones.softness * unit);
}

/// Moves samples by exact fractions with one denominator, without a division for each.
class Mixer {
public:
    explicit Mixer(std::int64_t whole) : m_whole(whole), m_inverse(1.0 / static_cast<double>(whole)) {}

    /// `from + (to - from) * part / whole`, to nearest with ties to even. `whole` is below 2^39, so the
    /// products stay below 2^55.
    int operator()(int from, int to, std::int64_t part) const
    {
        const std::int64_t scaled = from * m_whole + (to - from) * part;
        // An estimate of the floor. It errs only next to a whole number, where the rest rounds it back.
        const auto floor = static_cast<std::int64_t>(static_cast<double>(scaled) * m_inverse);
        const std::int64_t rest = scaled - floor * m_whole;
        return static_cast<int>(floor + (2 * rest + (floor & 1) > m_whole ? 1 : 0));
    }

private:
    std::int64_t m_whole;
    double m_inverse;
};

template <typename Sample>
void blendRow(const View& input, const View& filtered, const Blend& blend, const View* mask,
              const MutableView& target, int y)
{
    const PixelFormat format = input.format;
    const int width = input.size.width;
    const TonalRange tones = blend.tones;
    const int fade = tones.coversAll() ? 1 : fadeOf(tones, format.unitsPerLevel());
    const std::int64_t whole = std::int64_t{100} * fade * (mask != nullptr ? mask->format.maximum() : 1);
    const Mixer mix(whole);

    const Sample* from = input.row<Sample>(y);
    const Sample* to = filtered.row<Sample>(y);
    Sample* out = target.row<Sample>(y);
    const int step = format.channelCount();
    for (int x = 0; x < width; ++x, from += step, to += step, out += step) {
        std::int64_t part = blend.amount * (mask != nullptr ? mask->sample({x, y}, 0) : 1);
        if (part != 0 && !tones.coversAll())
            part *= toneOf(tones, Weights::rec709().levelOf(from, format.colourCount()),
                           format.unitsPerLevel(), fade);
        // Alpha is the same on both sides, so it comes through unchanged.
        for (int channel = 0; channel < step; ++channel) {
            out[channel] = part == 0       ? from[channel]
                           : part == whole ? to[channel]
                                           : static_cast<Sample>(mix(from[channel], to[channel], part));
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
    withSampleType(input.format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, input.size.height, input.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y)
                blendRow<Sample>(input, filtered, blend, mask, target, y);
        });
    });
}

double tonalShare(const TonalRange& tones, double level)
{
    const double fade = fadeOf(tones, 1);
    return toneOf(tones, level, 1.0, fade) / fade;
}

} // namespace satin
