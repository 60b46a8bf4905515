#include "noise/measure_noise.h"

#include "noise/falloff.h"
#include "noise/flat_blocks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// Noise and texture differ in the shape of their spectra. Texture grows without end towards low frequencies.
// Noise starts out white, and demosaicing, smoothing and compression only take from its high frequencies: so
// it grows ever more slowly, and levels off. The flat blocks' spectrum is cut down to such a shape, in rings
// of frequency.

namespace satin {
namespace {

using Spectrum = NoiseProfile::Spectrum;

/// Rings of frequency, from the finest. The last two are the lowest frequencies of the smaller scales.
enum Ring { Finest, Fine, Middle, Coarse, Coarsest, HalfSize, QuarterSize, RingCount };
/// For each ring, the variance of white noise that would be as strong there.
using Densities = std::array<float, RingCount>;

/// In the steps of a full-size block's DCT.
constexpr Densities ringRadii{7.7F, 5.5F, 3.8F, 2.3F, 1.15F, 0.575F, 0.2875F};
constexpr std::array<float, HalfSize> innerRadii{6.5F, 4.5F, 3, 1.5F, 0};
constexpr float tiny = 1e-9F;

float radiusOf(int at)
{
    const int u = at / NoiseProfile::blockSide;
    const int v = at % NoiseProfile::blockSide;
    return std::sqrt(static_cast<float>(u * u + v * v));
}

float meanOver(const Spectrum& spectrum, int ring)
{
    float sum = 0;
    float count = 0;
    for (int at = 1; at < std::ssize(spectrum); ++at) {
        if (radiusOf(at) > innerRadii[ring] && (ring == Finest || radiusOf(at) <= innerRadii[ring - 1])) {
            sum += spectrum[at];
            ++count;
        }
    }
    return sum / count + tiny;
}

Densities densitiesOf(const FlatBlocks& flat, int channel)
{
    Densities densities{};
    for (int ring = Finest; ring <= Coarsest; ++ring)
        densities[ring] = meanOver(flat.spectra[0][channel], ring);
    densities[HalfSize] = std::max(densities[Coarsest], 4 * meanOver(flat.spectra[1][channel], Coarsest));
    densities[QuarterSize] = densities[HalfSize] * (densities[HalfSize] / densities[Coarsest]);
    return densities;
}

/// The most that `ring` can hold, given the finer ones. The more they have risen, the more it may still rise.
float boundOf(const Densities& noise, int ring)
{
    const float rise = std::max(1.0F, noise[ring - 1] / noise[Finest]);
    const float eighthRoot = std::sqrt(std::sqrt(std::sqrt(rise)));
    const float further = ring == Middle     ? rise * rise
                          : ring <= Coarsest ? eighthRoot
                                             : std::sqrt(std::sqrt(eighthRoot));
    constexpr float leeway = 1.05F;
    return noise[ring - 1] * further * leeway;
}

/// 1 up to `low`, 0 from `high`, and linear between.
float fadeOut(float value, float low, float high)
{
    return std::clamp((high - value) / (high - low), 0.0F, 1.0F);
}

/// How far the luminance's coarse rings look like noise beside the colours'. A sensor's noise has about as
/// much colour as luminance there, and a texture far less. A grey picture gives no evidence against.
float colourEvidenceOfNoise(const FlatBlocks& flat)
{
    constexpr float greyBelow = 0.01F;
    const NoiseProfile::Spectra& spectra = flat.spectra[0];
    const float colour = (meanOver(spectra[1], Coarsest) + meanOver(spectra[2], Coarsest)) / 2;
    return colour < greyBelow ? 1 : fadeOut(meanOver(spectra[0], Coarsest) / colour, 1.5F, 3);
}

/// How far to believe the coarse rings as measured. Coarse grain, as from an enlargement or a camera's heavy
/// smoothing, rises more steeply than `boundOf` allows. It shows by levelling off by itself, but so does a
/// regular texture. That one lacks colour, and has fine detail too. Grain too coarse to level off within
/// these rings is far steeper than a scene, and alike everywhere. So is a gradient, but that is a plane,
/// and has nothing at the lowest diagonal frequency.
float trustIn(const Densities& measured, const FlatBlocks& flat)
{
    const float backing = colourEvidenceOfNoise(flat);
    const float levelsOff = fadeOut(measured[HalfSize] / measured[Coarsest], 1.5F, 3);
    const float isSteep = 1 - std::max(fadeOut(measured[Coarse] / measured[Fine], 20, 40),
                                       fadeOut(measured[Coarsest] / measured[Coarse], 4, 5.5F));
    const Spectrum& luminance = flat.spectra[0][0];
    const float isCurved =
        1 - fadeOut(luminance[NoiseProfile::blockSide + 1] / meanOver(luminance, Coarsest), 0.05F, 0.15F);
    return std::max(levelsOff * std::max(backing, fadeOut(measured[Middle], 4, 9)),
                    isSteep * isCurved * fadeOut(flat.coarseSpread, 1.7F, 2.1F) * backing);
}

/// Whatever `bounds` gives for a ring is allowed too.
Densities levelledOff(const Densities& measured, const Densities& bounds, float trust)
{
    Densities noise = measured;
    for (int ring = Middle; ring < RingCount; ++ring) {
        const float bound = std::min(measured[ring], std::max(boundOf(noise, ring), bounds[ring]));
        noise[ring] = bound + (ring <= Coarsest ? trust * (measured[ring] - bound) : 0);
    }
    return noise;
}

/// The share of the luminance's fine frequencies that is noise. Texture in the coarse ones means that there
/// is some here too. It is most of them if they are also far stronger than the colours', since a sensor's
/// noise has colour.
float noiseShareOf(const FlatBlocks& flat, int colours, const Densities& measured, const Densities& noise)
{
    const float texture = 1 - noise[Coarsest] / measured[Coarsest];
    const float share = 1 - 0.3F * texture * texture;
    if (colours == 1)
        return share;
    const float colour = (meanOver(flat.spectra[0][1], Finest) + meanOver(flat.spectra[0][2], Finest)) / 2;
    const float backedByColour = std::min(1.0F, 8 * (colour + 0.15F) / measured[Finest]);
    return share * (backedByColour + (1 - backedByColour) * fadeOut(texture, 0.3F, 0.6F));
}

float densityAt(const Densities& densities, float radius)
{
    int ring = Fine;
    while (ring < QuarterSize && ringRadii[ring] > radius)
        ++ring;
    const float share =
        std::min(1.0F, (ringRadii[ring - 1] - radius) / (ringRadii[ring - 1] - ringRadii[ring]));
    return densities[ring - 1] + std::max(0.0F, share) * (densities[ring] - densities[ring - 1]);
}

/// The finest rings keep what was measured at each frequency, since noise need not be the same in all
/// directions.
void fillSpectra(NoiseProfile& profile, int channel, const Spectrum& measured, const Densities& noise,
                 float share)
{
    for (int scale = 0; scale < NoiseProfile::scales; ++scale) {
        for (int at = 1; at < std::ssize(measured); ++at) {
            const float radius = radiusOf(at) / static_cast<float>(1 << scale);
            float variance = densityAt(noise, radius) / static_cast<float>(1 << (2 * scale));
            if (scale == 0)
                variance = radius >= ringRadii[Fine] ? measured[at] : std::min(measured[at], variance * 1.1F);
            profile.spectra[scale][channel][at] = variance * share;
        }
    }
}

struct Estimate {
    NoiseProfile profile;
    /// The flat blocks are nearly white, and have as much colour as noise does.
    bool isSure = false;
};

Estimate estimateOf(const BlockSample& sample, Scene scene)
{
    const std::optional<FlatBlocks> flat = measureFlatBlocks(sample);
    if (!flat)
        return {};

    NoiseProfile profile{.curve = flat->curve};
    // A camera smooths colour far more than luminance, but at low frequencies both have about the same noise.
    Densities colourBounds{};
    float total = 0;
    bool isSure = false;
    for (int channel = 0; channel < sample.colours; ++channel) {
        const Densities measured = densitiesOf(*flat, channel);
        const float trust = scene == Scene::Flat ? 1 : trustIn(measured, *flat);
        const Densities noise = levelledOff(measured, colourBounds, trust);
        const float share = channel == 0 ? noiseShareOf(*flat, sample.colours, measured, noise) : 1;
        fillSpectra(profile, channel, flat->spectra[0][channel], noise, share);
        if (channel == 0) {
            colourBounds = noise;
            isSure = measured[Middle] < 2 * measured[Finest] && colourEvidenceOfNoise(*flat) > 0.5F;
        }

        // A block's mean has noise too.
        const Spectrum& spectrum = profile.spectra[0][channel];
        total += std::accumulate(spectrum.begin(), spectrum.end(), noise[HalfSize] * share) /
                 (NoiseProfile::blockSide * NoiseProfile::blockSide);
    }
    profile.deviation = std::sqrt(total / static_cast<float>(sample.colours) * flat->meanGain);
    // What rounding leaves of a flat picture is far below a 16-bit unit.
    constexpr float negligible = 1e-4F;
    return {profile.deviation < negligible ? NoiseProfile{} : profile, isSure};
}

} // namespace

std::optional<NoiseProfile> measureNoise(const View& image, Scene scene)
{
    BlockSample sample = sampleBlocks(image);
    const auto isMissing = [](const SampledBlock& block) {
        return block.content == SampledBlock::Content::Missing;
    };
    if (std::ranges::all_of(sample.blocks[0], isMissing))
        return std::nullopt;
    const NoiseProfile whole = estimateOf(sample, scene).profile;
    constexpr float plainNoise = 2;
    if (const auto falloff = scene == Scene::Any && whole.deviation > 0
                                 ? fitFalloff(sample, whole.curve, image.size)
                                 : std::nullopt) {
        removeFalloff(sample, *falloff);
        NoiseProfile evened = estimateOf(sample, scene).profile;
        evened.falloff = *falloff;
        return evened;
    }
    // A noisy photograph may lie in a smooth frame, as in a screenshot. Then the frame has the flattest
    // blocks.
    if (whole.deviation > plainNoise || markSmoothBlocks(sample) * 20 < std::ssize(sample.blocks[0]))
        return whole;
    const Estimate inside = estimateOf(sample, scene);
    constexpr int fewestBlocks = 128;
    const bool isEnough = std::ranges::count(sample.blocks[0], SampledBlock::Content::Photograph,
                                             &SampledBlock::content) >= fewestBlocks;
    return isEnough && inside.isSure && inside.profile.deviation > std::max(plainNoise, 4 * whole.deviation)
               ? inside.profile
               : whole;
}

} // namespace satin
