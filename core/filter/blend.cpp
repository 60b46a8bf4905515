#include "filter/blend.h"

#include "base/error.h"
#include "base/parallel.h"
#include "statistics/weights.h"

#include <cmath>
#include <string>

namespace satin {
namespace {

std::string sizeText(Size size)
{
    return std::to_string(size.width) + " x " + std::to_string(size.height);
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
void blendRow(const View& source, const View& smoothed, const Settings& settings, const View* mask,
              const MutableView& target, int y)
{
    const PixelFormat format = source.format;
    const int width = source.size.width;
    const TonalRange tones = settings.tones;
    const int fade = tones.coversAll() ? 1 : fadeOf(tones, format.unitsPerLevel());
    const std::int64_t whole = std::int64_t{100} * fade * (mask != nullptr ? mask->format.maximum() : 1);
    const Mixer mix(whole);

    const Sample* from = source.row<Sample>(y);
    const Sample* to = smoothed.row<Sample>(y);
    Sample* out = target.row<Sample>(y);
    const int step = format.channelCount();
    for (int x = 0; x < width; ++x, from += step, to += step, out += step) {
        std::int64_t part = settings.amount * (mask != nullptr ? mask->sample({x, y}, 0) : 1);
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

void checkAlike(const View& first, const View& second)
{
    if (first.size != second.size || first.format != second.format)
        throw Error(Error::Kind::Usage, "the images must have one size and format");
}

} // namespace

void checkMask(const View& mask, Size imageSize)
{
    if (mask.size != imageSize) {
        throw Error(Error::Kind::Usage, "the mask is " + sizeText(mask.size) + " pixels but the image is " +
                                            sizeText(imageSize) + "; they must be the same size");
    }
    if (mask.format.channels != Channels::Grey)
        throw Error(Error::Kind::Usage, "the mask must be a grey image without alpha");
}

void blend(const View& source, const View& smoothed, const Settings& settings, const View* mask,
           const MutableView& target)
{
    settings.validate();
    checkAlike(source, smoothed);
    checkAlike(source, target.readOnly());
    if (mask != nullptr) {
        checkMask(*mask, source.size);
    } else if (settings.isFullStrength()) {
        if (smoothed.data != target.data)
            copyPixels(smoothed, target);
        return;
    }
    withSampleType(source.format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, source.size.height, source.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y)
                blendRow<Sample>(source, smoothed, settings, mask, target, y);
        });
    });
}

double tonalShare(const TonalRange& tones, double level)
{
    const double fade = fadeOf(tones, 1);
    return toneOf(tones, level, 1.0, fade) / fade;
}

Image detailLayer(const View& source, const View& result)
{
    checkAlike(source, result);
    const PixelFormat format = source.format;
    const int scale = 257 / format.unitsPerLevel();
    Image layer(source.size, {format.channels, Depth::Sixteen});
    const MutableView target = layer.edit();
    withSampleType(format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, source.size.height, source.size.width, [&](int top, int bottom) {
            const int samples = source.size.width * format.channelCount();
            for (int y = top; y < bottom; ++y) {
                const Sample* before = source.row<Sample>(y);
                const Sample* after = result.row<Sample>(y);
                auto* out = target.row<std::uint16_t>(y);
                // Halving rounds down, which keeps the largest difference inside the range.
                for (int index = 0; index < samples; ++index)
                    out[index] =
                        static_cast<std::uint16_t>(((before[index] - after[index]) * scale + 65536) / 2);
                for (int index = format.colourCount(); format.hasAlpha() && index < samples;
                     index += format.channelCount())
                    out[index] = static_cast<std::uint16_t>(before[index] * scale);
            }
        });
    });
    return layer;
}

} // namespace satin
