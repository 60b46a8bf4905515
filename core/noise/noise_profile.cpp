#include "noise/noise_profile.h"

#include <algorithm>

namespace satin {
namespace {

NoiseProfile::Spectrum flatSpectrum(float variance)
{
    NoiseProfile::Spectrum spectrum{};
    std::fill(spectrum.begin() + 1, spectrum.end(), variance);
    return spectrum;
}

} // namespace

NoiseProfile NoiseProfile::white(float deviation)
{
    NoiseProfile profile{.deviation = deviation};
    float variance = deviation * deviation;
    for (Spectra& scale : profile.spectra) {
        scale.fill(flatSpectrum(variance));
        variance /= 4;
    }
    return profile;
}

float NoiseProfile::Falloff::factorAt(Point point) const
{
    const auto across = static_cast<float>(point.x - centre.x);
    const auto down = static_cast<float>(point.y - centre.y);
    return std::min(least + slope * (across * across + down * down), most);
}

NoiseProfile::Pyramid halved(const NoiseProfile::Pyramid& spectra)
{
    NoiseProfile::Pyramid half = spectra;
    std::copy(spectra.begin() + 1, spectra.end(), half.begin());
    // Below the lowest frequency that is known, noise is taken to be white.
    for (NoiseProfile::Spectrum& spectrum : half.back())
        spectrum = flatSpectrum((spectrum[1] + spectrum[NoiseProfile::blockSide]) / 2 / 4);
    return half;
}

float gainAt(const NoiseProfile::Curve& curve, float brightness)
{
    const auto above = std::ranges::upper_bound(curve, brightness, {}, &NoiseProfile::Knot::brightness);
    if (above == curve.begin() || above == curve.end())
        return above == curve.begin() ? curve.front().gain : curve.back().gain;
    const NoiseProfile::Knot& below = *(above - 1);
    const float share = (brightness - below.brightness) / (above->brightness - below.brightness);
    return below.gain + share * (above->gain - below.gain);
}

} // namespace satin
