#include "develop/wide_space.h"

#include "base/never_destroyed.h"
#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"
#include "colour/colour_profile.h"

#include <cmath>

namespace satin {
namespace {

constexpr int lastLevel = 65'535;

void findEntries(const LevelCurve::Run& light, Colour weights, int count, int* entries)
{
    const std::array factors{static_cast<float>(weights[0]), static_cast<float>(weights[1]),
                             static_cast<float>(weights[2])};
    for (int x = 0; x < count; ++x) {
        const float share = factors[0] * light[0][x] + factors[1] * light[1][x] + factors[2] * light[2][x];
        entries[x] = nearestUpTo(lastLevel, std::sqrt(std::max(0.0F, share)) * lastLevel);
    }
}

} // namespace

const std::string& wideProfile()
{
    constexpr Chromaticities proPhoto{0.3457, 0.3585, 0.7347, 0.2653, 0.1596, 0.8404, 0.0366, 0.0001};
    static const NeverDestroyed<std::string> profile(
        describeColours(ProfileSpace::Rgb, proPhoto, std::nullopt, "ProPhoto with sRGB curve"));
    return *profile;
}

void narrowToSrgb(const MutableView& pixels)
{
    std::vector<float> lights(lastLevel + 1);
    for (int level = 0; level <= lastLevel; ++level)
        lights[level] = static_cast<float>(ColourCodes().lightOf(1.0 * level / lastLevel));
    const LevelCurve curve(1, std::identity());
    constexpr ColourMatrix matrix = inverted(wideFromSrgb);
    parallelRows(0, pixels.size.height, pixels.size.width, [&](int top, int bottom) {
        LevelCurve::Run light{};
        for (int y = top; y < bottom; ++y) {
            for (int left = 0; left < pixels.size.width; left += LevelCurve::runPixels) {
                std::uint16_t* run = pixels.row<std::uint16_t>(y) + 3 * left;
                const int count = std::min(LevelCurve::runPixels, pixels.size.width - left);
                for (int x = 0; x < count; ++x) {
                    for (int channel = 0; channel < 3; ++channel)
                        light[channel][x] = lights[run[3 * x + channel]];
                }
                curve.write(light, matrix, count, 3, run, 3);
            }
        }
    });
}

LevelCurve::LevelCurve(double top, const std::function<double(double)>& curve)
    : m_top(top), m_levels(lastLevel + 1)
{
    for (int entry = 0; entry <= lastLevel; ++entry) {
        const double root = 1.0 * entry / lastLevel;
        m_levels[entry] = static_cast<std::uint16_t>(
            std::lround(lastLevel * srgbSignalOf(std::min(curve(top * root * root), 1.0))));
    }
}

void LevelCurve::write(const Run& light, const ColourMatrix& matrix, int count, int channels,
                       std::uint16_t* target, std::ptrdiff_t step) const
{
    std::array<int, runPixels>
        entries; // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled at once.
    for (int channel = 0; channel < channels; ++channel) {
        const Colour& row = matrix[channel];
        vectorised<findEntries>(light, {row[0] / m_top, row[1] / m_top, row[2] / m_top}, count,
                                entries.data());
        for (int x = 0; x < count; ++x)
            target[x * step + channel] = m_levels[entries[x]];
    }
}

} // namespace satin
