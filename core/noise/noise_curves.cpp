#include "noise/noise_curves.h"

#include <cmath>
#include <numeric>

namespace satin {
namespace {

/// The variance of a sample's noise where the gain is 1, as a mean over the colours.
double varianceAtUnitGain(const NoiseProfile& profile, int colours)
{
    double sum = 0;
    for (int channel = 0; channel < colours; ++channel) {
        const NoiseProfile::Spectrum& spectrum = profile.spectra[0].at(channel);
        // A block's mean is not measured, and is taken to be as noisy as the frequencies next to it.
        sum += std::accumulate(spectrum.begin(), spectrum.end(),
                               (spectrum[1] + spectrum[NoiseProfile::blockSide]) / 2.0);
    }
    return sum / (NoiseProfile::blockSide * NoiseProfile::blockSide * colours);
}

/// The mean variance of the coefficients whose distance from the block's mean rounds to `radius`.
double ringMean(const NoiseProfile::Spectrum& spectrum, int radius)
{
    double sum = 0;
    int count = 0;
    for (int u = 0; u < NoiseProfile::blockSide; ++u) {
        for (int v = 0; v < NoiseProfile::blockSide; ++v) {
            if (std::lround(std::hypot(u, v)) == radius) {
                sum += spectrum.at(u * NoiseProfile::blockSide + v);
                ++count;
            }
        }
    }
    return sum / count;
}

} // namespace

std::vector<NoisePoint> noiseByBrightness(const NoiseProfile& profile, int colours)
{
    std::vector<NoisePoint> points;
    if (profile.deviation == 0)
        return points;
    const double variance = varianceAtUnitGain(profile, colours);
    for (const NoiseProfile::Knot& knot : profile.curve) {
        // A knot's brightness is the sum of the colours over the root of their number.
        const double brightness = knot.brightness / std::sqrt(colours);
        if (points.empty() || brightness > points.back().place)
            points.push_back({brightness, std::sqrt(variance * knot.gain)});
    }
    return points;
}

std::vector<NoisePoint> noiseSpectrum(const NoiseProfile& profile, int colours, NoiseKind kind)
{
    const double unitVariance = varianceAtUnitGain(profile, colours);
    const double meanGain = unitVariance > 0 ? std::pow(profile.deviation, 2) / unitVariance : 0;
    std::vector<NoisePoint> points;
    const auto addRing = [&](int scale, int radius) {
        const NoiseProfile::Spectra& spectra = profile.spectra.at(scale);
        const double variance = kind == NoiseKind::Luminance
                                    ? ringMean(spectra[0], radius)
                                    : (ringMean(spectra[1], radius) + ringMean(spectra[2], radius)) / 2;
        // Halving a picture halves the deviation of white noise, and doubles every frequency.
        const int reduction = 1 << scale;
        points.push_back({radius / (2.0 * NoiseProfile::blockSide * reduction),
                          reduction * std::sqrt(variance * meanGain)});
    };
    addRing(1, 1);
    for (int radius = 1; radius <= NoiseProfile::blockSide; ++radius)
        addRing(0, radius);
    return points;
}

} // namespace satin
