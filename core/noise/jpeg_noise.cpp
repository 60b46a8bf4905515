#include "noise/jpeg_noise.h"

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

/// The variance that an error of variance 1 in Y, Cb or Cr has in each opponent channel.
constexpr std::array<std::array<float, 3>, 3> opponentShares{
    {{3, 0, 0}, {0.68F, 1.57F, 1.01F}, {0.16F, 0.98F, 1.34F}}};

/// `std::pow` may round differently from one C library to the next, and a root may not.
float powerOfThreeHalves(float value)
{
    return value * std::sqrt(value);
}

/// The mean step of the nine lowest frequencies, which hold most of a photograph.
float typicalStepOf(const JpegQuantisation::Component& component)
{
    int sum = 0;
    for (int u = 0; u < 3; ++u) {
        for (int v = 0; v < 3; ++v)
            sum += component.steps[u * NoiseProfile::blockSide + v];
    }
    return std::max(1.0F, static_cast<float>(sum) / 9);
}

/// Rounding to a step adds a variance of step^2 / 12, but only to a coefficient that is larger than the step.
/// The coarser the steps, the more coefficients are smaller, so the variance grows more slowly than that.
float varianceAt(const JpegQuantisation::Component& component, bool isColour, int scale, int at)
{
    const int u = (at / NoiseProfile::blockSide * component.subsampling.width) >> scale;
    const int v = (at % NoiseProfile::blockSide * component.subsampling.height) >> scale;
    const float typical = typicalStepOf(component);
    const auto step = static_cast<float>(
        component.steps[std::min(u, NoiseProfile::blockSide - 1) * NoiseProfile::blockSide +
                        std::min(v, NoiseProfile::blockSide - 1)]);
    // Both are fitted to photographs saved by libjpeg at qualities from 10 to 95.
    const float coarseness = typical / 20;
    const float ofSmallCoefficients = isColour
                                          ? 9 * powerOfThreeHalves(coarseness)
                                          : 13 * powerOfThreeHalves(std::sqrt(coarseness) * step / typical);
    const float variance = std::min(0.4F * step * step / 12, ofSmallCoefficients);
    return variance * static_cast<float>(component.subsampling.area()) / static_cast<float>(1 << (2 * scale));
}

} // namespace

JpegQuantisation transposed(JpegQuantisation jpeg)
{
    for (JpegQuantisation::Component& component : jpeg.components) {
        std::swap(component.subsampling.width, component.subsampling.height);
        for (int u = 0; u < NoiseProfile::blockSide; ++u) {
            for (int v = 0; v < u; ++v)
                std::swap(component.steps[u * NoiseProfile::blockSide + v],
                          component.steps[v * NoiseProfile::blockSide + u]);
        }
    }
    return jpeg;
}

NoiseProfile::Pyramid artefactsOf(const JpegQuantisation& jpeg)
{
    NoiseProfile::Pyramid spectra{};
    const std::size_t count =
        jpeg.components.size() == 3 ? 3 : std::min<std::size_t>(1, jpeg.components.size());
    for (int scale = 0; scale < NoiseProfile::scales; ++scale) {
        for (std::size_t component = 0; component < count; ++component) {
            for (int at = 1; at < NoiseProfile::blockSide * NoiseProfile::blockSide; ++at) {
                const float variance = varianceAt(jpeg.components[component], component > 0, scale, at);
                for (std::size_t channel = 0; channel < count; ++channel)
                    spectra[scale][channel][at] +=
                        variance * (count == 1 ? 1 : opponentShares[component][channel]);
            }
        }
    }
    return spectra;
}

} // namespace satin
