#include "develop/developer.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"
#include "develop/white_balance.h"
#include "picture/turn.h"

namespace satin {
namespace {

/// A camera keeps room above middle grey for highlights, so its raw values are about a stop too dark.
constexpr double usualGain = 2;

/// Deepens the shadows a little and rolls the highlights off, as cameras do. `brightest` becomes 1, or stays
/// as it is if it is less.
double toneCurve(double light, double brightest)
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

/// A clipped colour was at least as bright as the others are on average. Where two are clipped, both are
/// taken to be as bright as the brightest, so that what is blown out is white.
Colour rebuilt(Colour seen, Colour whites)
{
    Colour clipped{};
    for (int colour = 0; colour < 3; ++colour)
        clipped[colour] = std::clamp(
            (seen[colour] / whites[colour] - nearlyClipped) / (surelyClipped - nearlyClipped), 0.0, 1.0);
    Colour result{};
    for (int colour = 0; colour < 3; ++colour) {
        const int next = (colour + 1) % 3;
        const int last = (colour + 2) % 3;
        const double alone = std::max(seen[colour], (seen[next] + seen[last]) / 2);
        const double wanted =
            alone + (std::ranges::max(seen) - alone) * std::max(clipped[next], clipped[last]);
        result[colour] = seen[colour] + (wanted - seen[colour]) * clipped[colour];
    }
    return result;
}

/// Gives whether any lies at or above its limit.
template <int Channels>
SATIN_VECTORISED bool readRun(const std::uint16_t* samples, int count, Colour limits, LevelCurve::Run& light)
{
    const std::array tops{static_cast<float>(limits[0]), static_cast<float>(limits[1]),
                          static_cast<float>(limits[2])};
    int high = 0;
    for (int x = 0; x < count; ++x) {
        for (int colour = 0; colour < 3; ++colour) {
            light[colour][x] = lightOfSample(samples[x * Channels + colour % Channels]);
            high |= light[colour][x] >= tops[colour] ? 1 : 0;
        }
    }
    return high != 0;
}

Colour timesEach(Colour colour, Colour factors)
{
    return {colour[0] * factors[0], colour[1] * factors[1], colour[2] * factors[2]};
}

} // namespace

/// At an exposure of 0, white is reached only where the sensor is blown out. A push moves more beyond it.
Developer::Tones Developer::tonesFor(const SensorLight& light, Development development, Colour gains)
{
    const double push = std::exp2(development.exposure / 10.0);
    if (development.followsHighlights) {
        const double gain = gainByHighlights(light) * push;
        return {gain / light.unit, gain};
    }
    const double gain = usualGain * std::exp2(light.camera.baselineExposure) / light.unit;
    return {gain * push,
            gain * std::min(push, 1.0) * surelyClipped * std::ranges::max(timesEach(light.whites, gains))};
}

Developer::Developer(const SensorLight& light, Development development)
    : m_light(light), m_gains(gainsFor(light, development.whiteBalance)),
      m_tones(tonesFor(light, development, m_gains)),
      m_matrix(product(product(wideFromSrgb, srgbFromLight(light.camera)),
                       diagonal(timesEach(m_gains, {m_tones.gain, m_tones.gain, m_tones.gain})))),
      m_curve(std::max(m_tones.brightest, 1.01),
              [this](double value) { return toneCurve(value, m_tones.brightest); })
{
    const double share = nearlyClipped * light.shading.extremes().first;
    m_safeBelow = timesEach(light.whites, {share, share, share});
}

void Developer::developRun(const View& pixels, Point first, int count, const MutableView& target) const
{
    const int channels = pixels.format.channelCount();
    const std::uint16_t* samples = pixels.row<std::uint16_t>(first.y) + first.x * channels;
    LevelCurve::Run light; // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled at once.
    const bool mayBeClipped = (channels == 1 ? readRun<1> : readRun<3>)(samples, count, m_safeBelow, light);
    for (int x = 0; mayBeClipped && x < count; ++x) {
        if (light[0][x] < m_safeBelow[0] && light[1][x] < m_safeBelow[1] && light[2][x] < m_safeBelow[2])
            continue;
        const Colour whites =
            timesEach(m_light.whites, m_light.shading.at({first.x + x, first.y}, pixels.size));
        const Colour whole =
            rebuilt(timesEach({light[0][x], light[1][x], light[2][x]}, m_gains), timesEach(whites, m_gains));
        for (int colour = 0; colour < 3; ++colour)
            light[colour][x] = static_cast<float>(whole[colour] / m_gains[colour]);
    }

    const auto placeOf = [&](Point point) {
        const auto [x, y] = Turn(m_light.camera.orientation)
                                .applied(point.x, point.y, target.size.width - 1, target.size.height - 1);
        return y * static_cast<std::ptrdiff_t>(target.stride / 2) + x * channels;
    };
    const Point start = first - m_light.camera.crop.origin();
    m_curve.write(light, m_matrix, count, channels, target.row<std::uint16_t>(0) + placeOf(start),
                  placeOf(start + Point{1, 0}) - placeOf(start));
}

void Developer::develop(const View& pixels, Rect pictureRect, const MutableView& target) const
{
    // In blocks, so that a quarter turn stays within the cache.
    constexpr int bandRows = 32;
    const Rect rect = m_light.rectOf(pictureRect);
    parallelFor(piecesOf(rect.height, bandRows), [&](int band, int) {
        const int top = rect.y + band * bandRows;
        for (int left = rect.x; left < rect.right(); left += LevelCurve::runPixels) {
            for (int y = top; y < std::min(top + bandRows, rect.bottom()); ++y)
                developRun(pixels, {left, y}, std::min(LevelCurve::runPixels, rect.right() - left), target);
        }
    });
}

Image Developer::developed(const View& pixels) const
{
    Image picture(m_light.pictureSize(), pixels.format);
    picture.expectWriting(picture.bounds());
    develop(pixels, picture.bounds(), picture.edit());
    return picture;
}

} // namespace satin
