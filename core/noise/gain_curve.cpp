#include "noise/gain_curve.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace satin {
namespace {

using Knot = NoiseProfile::Knot;

/// The mean of a band's flattest blocks.
Knot knotOf(std::span<const GainSample> band)
{
    constexpr float leastGain = 0.001F;
    std::vector<float> roughnesses(band.size());
    std::ranges::transform(band, roughnesses.begin(), &GainSample::roughness);
    const float roughest = quantileOf(roughnesses, flatShare);

    Knot sum{0, 0};
    float count = 0;
    for (const GainSample& sample : band) {
        if (sample.roughness > roughest)
            continue;
        sum = {sum.brightness + sample.brightness, sum.gain + sample.energy};
        ++count;
    }
    // Rounding must not move it past the next band's.
    return {std::clamp(sum.brightness / count, band.front().brightness, band.back().brightness),
            std::max(sum.gain / count, leastGain)};
}

/// The bands are even in the root of the brightness, since noise changes fastest in the dark. One that has
/// too few blocks joins the next.
std::vector<Knot> knotsOf(std::span<const GainSample> samples)
{
    constexpr std::size_t fewestBlocks = 256;
    const float darkest = std::sqrt(std::max(0.0F, samples.front().brightness));
    const float step = (std::sqrt(std::max(0.0F, samples.back().brightness)) - darkest) / NoiseProfile::knots;
    std::vector<Knot> knots;
    for (int band = 1; band < NoiseProfile::knots; ++band) {
        const float root = darkest + step * static_cast<float>(band);
        const std::size_t count =
            std::ranges::upper_bound(samples, root * root, {}, &GainSample::brightness) - samples.begin();
        if (count >= fewestBlocks && samples.size() - count >= fewestBlocks) {
            knots.push_back(knotOf(samples.first(count)));
            samples = samples.subspan(count);
        }
    }
    knots.push_back(knotOf(samples));
    return knots;
}

/// The most that noise's variance can be at the level `to`, as a multiple of that at `from`. Photon noise
/// grows with the light above black. A tone curve lifts the shadows' noise, and squeezes the highlights'.
float steepestChange(float from, float to, float black)
{
    if (to > from)
        return (to - black + 0.25F) / (from - black + 0.25F);
    const float shadows = (from + 20) / (to + 20);
    const float highlights = (265 - to) / (265 - from);
    return shadows * highlights * std::sqrt(shadows * highlights);
}

} // namespace

NoiseProfile::Curve fitGainCurve(std::span<const GainSample> samples, int colours)
{
    const std::vector<Knot> measured = knotsOf(samples);
    const float perLevel = std::sqrt(static_cast<float>(colours));
    constexpr float highestBlack = 8;
    const float black = std::min(samples.front().brightness / perLevel, highestBlack);
    // Keeps a band with next to no noise, such as one that a JPEG has flattened, from holding down all the
    // others.
    constexpr float leeway = 0.25F;

    // Where a band has no flat area, its knot measures texture. So the other bands bound it.
    NoiseProfile::Curve curve;
    for (std::size_t index = 0; index < curve.size(); ++index) {
        Knot& knot = curve[index] = measured[std::min(index, measured.size() - 1)];
        for (const Knot& other : measured)
            knot.gain = std::min(knot.gain,
                                 (other.gain + leeway) * steepestChange(other.brightness / perLevel,
                                                                        knot.brightness / perLevel, black));
        // Where noise grows steeply, the flattest blocks of a band are also its darkest, and understate it.
        knot.gain *= std::sqrt(std::sqrt(std::max(1.0F, knot.gain)));
    }
    return curve;
}

float quantileOf(std::span<float> values, float share)
{
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(static_cast<float>(values.size()) * share);
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

} // namespace satin
