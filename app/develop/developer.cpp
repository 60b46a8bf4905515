#include "develop/developer.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"
#include "picture/turn.h"

namespace satin {
namespace {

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
bool readRun(const std::uint16_t* samples, int count, Colour limits, LevelCurve::Run& light)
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

} // namespace

Developer::Developer(const SensorLight& light, const Grading& grading)
    : m_light(light), m_grading(grading),
      m_curve(grading.top(), [&grading](double value) { return grading.tone(value); })
{
    const double share = nearlyClipped * light.shading.extremes().first;
    m_safeBelow = timesEach(light.whites, {share, share, share});
}

void Developer::developRun(const View& pixels, Point first, int count, const MutableView& target) const
{
    const int channels = pixels.format.channelCount();
    const std::uint16_t* samples = pixels.row<std::uint16_t>(first.y) + first.x * channels;
    std::array<std::uint16_t, std::size_t{3} * LevelCurve::runPixels>
        warped; // NOLINT(*-member-init): as below.
    if (const std::optional<Warp>& warp = m_light.camera.warp) {
        warp->resample(pixels, first, count, warped.data());
        samples = warped.data();
    }
    LevelCurve::Run light; // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled at once.
    const bool mayBeClipped =
        (channels == 1 ? vectorised<readRun<1>> : vectorised<readRun<3>>)(samples, count, m_safeBelow, light);
    for (int x = 0; mayBeClipped && x < count; ++x) {
        if (light[0][x] < m_safeBelow[0] && light[1][x] < m_safeBelow[1] && light[2][x] < m_safeBelow[2])
            continue;
        const Colour whites =
            timesEach(m_light.whites, m_light.shading.at({first.x + x, first.y}, pixels.size));
        const Colour whole = rebuilt(timesEach({light[0][x], light[1][x], light[2][x]}, m_grading.gains),
                                     timesEach(whites, m_grading.gains));
        for (int colour = 0; colour < 3; ++colour)
            light[colour][x] = static_cast<float>(whole[colour] / m_grading.gains[colour]);
    }

    const auto placeOf = [&](Point point) {
        const auto [x, y] = Turn(m_light.camera.orientation)
                                .applied(point.x, point.y, target.size.width - 1, target.size.height - 1);
        return y * static_cast<std::ptrdiff_t>(target.stride / 2) + x * channels;
    };
    const Point start = first - m_light.camera.crop.origin();
    m_curve.write(light, m_grading.matrix, count, channels, target.row<std::uint16_t>(0) + placeOf(start),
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
