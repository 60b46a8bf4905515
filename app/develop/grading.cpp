#include "develop/grading.h"

#include "base/rounding.h"
#include "base/vectorised.h"
#include "colour/colour_profile.h"
#include "develop/white_balance.h"
#include "develop/wide_space.h"

namespace satin {
namespace {

/// A camera keeps room above middle grey for highlights, so its raw values are about a stop too dark.
constexpr double usualGain = 2;

ColourMatrix srgbFromLight(const Camera& camera)
{
    return inverted(keepingWhite(product(camera.fromXyz, xyzFromSrgb)));
}

/// `Development::followsHighlights`. A shot gets up to a stop more if its brightest thousandth leaves room,
/// and its highest sample counts as white if that lies in the top quarter.
double gainByHighlights(const SensorLight& light)
{
    const View pixels = light.pixels.view();
    const int channels = pixels.format.channelCount();
    const bool isMosaic = light.filters.isMosaic();
    std::array<std::uint16_t, 3> highest{};
    for (int y = 0; y < pixels.size.height; ++y) {
        for (int index = 0; index < pixels.size.width * channels; index += isMosaic ? 3 : 1) {
            const int site = isMosaic ? light.filters.at({index / 3, y}) : 0;
            std::uint16_t& own = highest[isMosaic ? site : index % channels];
            own = std::max(own, pixels.row<std::uint16_t>(y)[index + site]);
        }
    }
    double top = 0;
    for (int colour = 0; colour < channels; ++colour)
        top = std::max(top, lightOfSample(highest[colour]) / light.whites[colour] *
                                std::ranges::min(light.whites) / light.unit);
    const double white = top > 0.75 && top < 1 ? top : 1;

    std::vector<double> levels;
    const ColourMatrix matrix = srgbFromLight(light.camera);
    for (const Colour seen : light.surveyed(light.leastSide()))
        std::ranges::copy(mapped(matrix, seen), std::back_inserter(levels));
    const auto high = levels.end() - 1 - std::ssize(levels) / 1000;
    std::ranges::nth_element(levels, high);
    return std::clamp(usualGain * white * light.unit / std::max(*high, 1e-9), usualGain, 2 * usualGain) /
           white;
}

void regrade(std::span<std::uint32_t> pixels, const float* __restrict lights,
             std::array<std::array<float, 3>, 3> matrix, std::span<const std::uint32_t> levels)
{
    const auto last = static_cast<float>(levels.size() - 1);
    for (std::uint32_t& pixel : pixels) {
        const std::array seen{lights[pixel >> 16 & 0xff], lights[pixel >> 8 & 0xff], lights[pixel & 0xff]};
        const auto levelOf = [&](const std::array<float, 3>& row) {
            const float share = row[0] * seen[0] + row[1] * seen[1] + row[2] * seen[2];
            return levels[nearestUpTo(last, std::sqrt(std::max(0.0F, share)) * last)];
        };
        pixel = 0xff000000 | levelOf(matrix[0]) << 16 | levelOf(matrix[1]) << 8 | levelOf(matrix[2]);
    }
}

} // namespace

Grading::Grading(const SensorLight& light, Development wanted, const Grading* earlier)
    : development(wanted),
      gains(earlier != nullptr && earlier->development.whiteBalance == wanted.whiteBalance
                ? earlier->gains
                : gainsFor(light, wanted.whiteBalance)),
      baseGain(earlier != nullptr && earlier->development.followsHighlights == wanted.followsHighlights
                   ? earlier->baseGain
               : wanted.followsHighlights ? gainByHighlights(light)
                                          : usualGain * std::exp2(light.camera.baselineExposure))
{
    const double push = std::exp2(wanted.exposure / 10.0);
    const double gain = baseGain * push / light.unit;
    matrix = product(product(wideFromSrgb, srgbFromLight(light.camera)),
                     diagonal(timesEach(gains, {gain, gain, gain})));
    // At an exposure of 0, white is reached only where the sensor is blown out. A push moves more beyond it.
    const double blownOut = surelyClipped * std::ranges::max(timesEach(light.whites, gains)) / light.unit;
    brightest = baseGain * (wanted.followsHighlights ? push : std::min(push, 1.0) * blownOut);
}

/// Deepens the shadows a little and rolls the highlights off, as cameras do. `brightest` becomes 1, or stays
/// as it is if it is less.
double Grading::tone(double light) const
{
    constexpr double toe = 0.012;
    constexpr double knee = 0.4;
    const auto deepened = [](double value) {
        return (1 + toe / 2) * value * (value + toe) / (value + 2 * toe);
    };
    const double above = (deepened(light) - knee) / (1 - knee);
    const double top = std::max(1.0, (deepened(brightest) - knee) / (1 - knee));
    // Reinhard's curve, with a slope of 1 at the knee.
    return above <= 0 ? deepened(light) : knee + (1 - knee) * above * (1 + above / (top * top)) / (1 + above);
}

Regrading::Regrading(const Grading& from, const Grading& to)
{
    for (int level = 0; level < std::ssize(m_lights); ++level) {
        const double shown = ColourCodes().lightOf(level / 255.0);
        double light = 0;
        for (int halvings = 1; halvings <= 24; ++halvings) {
            if (const double more = light + std::ldexp(from.top(), -halvings); from.tone(more) <= shown)
                light = more;
        }
        m_lights[level] = static_cast<float>(light);
    }
    const double top = to.top();
    const ColourMatrix matrix = product(to.matrix, inverted(from.matrix));
    for (int index = 0; index < 9; ++index)
        m_matrix[index / 3][index % 3] = static_cast<float>(matrix[index / 3][index % 3] / top);
    for (int entry = 0; entry <= lastEntry; ++entry) {
        const double root = 1.0 * entry / lastEntry;
        m_levels[entry] = std::lround(255 * srgbSignalOf(std::min(to.tone(top * root * root), 1.0)));
    }
}

void Regrading::apply(std::span<std::uint32_t> pixels) const
{
    vectorised<regrade>(pixels, m_lights.data(), m_matrix, m_levels);
}

} // namespace satin
