#include "develop/sensor_light.h"

#include "base/parallel.h"
#include "colour/colour_codes.h"
#include "picture/value_range.h"

#include <cmath>

namespace satin {
namespace {

constexpr int white = 65'535;

/// A camera keeps room above middle grey for highlights, so its raw values are about a stop too dark. A shot
/// that leaves that room empty gets more, but a night stays a night.
double gainFor(const View& linear)
{
    constexpr double least = 2;
    constexpr double most = 4;
    return std::clamp(least * white / std::max(usedLevels(linear).high, 1.0), least, most);
}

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

} // namespace

SensorLight::SensorLight(Image linear) : m_linear(std::move(linear)), m_gain(gainFor(m_linear.view())) {}

Image SensorLight::developed(Development development) const
{
    const double gain = m_gain * std::exp2(development.exposure / 10.0);
    std::vector<std::uint16_t> levels(white + 1);
    for (int level = 0; level <= white; ++level)
        levels[level] = static_cast<std::uint16_t>(
            std::lround(white * srgbSignalOf(std::min(toneCurve(gain * level / white, gain), 1.0))));

    Image picture(m_linear.size(), m_linear.format());
    picture.expectWriting(picture.bounds());
    const MutableView target = picture.edit();
    const View linear = m_linear.view();
    const std::size_t count = linear.rowBytes() / sizeof(std::uint16_t);
    parallelRows(0, linear.size.height, linear.size.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            std::transform(linear.row<std::uint16_t>(y), linear.row<std::uint16_t>(y) + count,
                           target.row<std::uint16_t>(y), [&](std::uint16_t light) { return levels[light]; });
    });
    return picture;
}

} // namespace satin
