#include "denoise/denoise_plan.h"

#include "base/rounding.h"

#include <cmath>
#include <numeric>

namespace satin::denoise {
namespace {

using kernels::BLOCK;
using kernels::Planes;

constexpr int scales = NoiseProfile::scales;
static_assert(kernels::GAIN_RAMPS == NoiseProfile::knots - 1);

/// How far beyond the cleaned rectangle each scale's noise is needed, in its own pixels. Enlarging a coarse
/// scale reads one pixel further, and that pixel needs the four fine ones under it.
constexpr std::array<int, scales> noiseMargins{2, 4, 2};
static_assert(margin == (noiseMargins.back() + 2 * BLOCK) << (scales - 1));

/// The share of the luminance noise that stays in detailed blocks, at the highest Detail.
constexpr float mostNoiseLeft = 0.6F;

/// The pictures of one scale.
struct Scale {
    Size size;
    /// The pixels over the cleaned rectangle.
    Rect rect;
    Planes noisy;
    Planes pilot;
    Planes noise;
};

kernels::Region regionOf(Rect rect)
{
    return {rect.x, rect.y, rect.right(), rect.bottom()};
}

float squared(float value)
{
    return value * value;
}

/// 0 for white noise, and towards 1 the more its coarse grain outweighs its fine.
float coarsenessOf(const NoiseProfile& noise)
{
    const NoiseProfile::Spectrum& luminance = noise.spectra[0][0];
    const float coarse = luminance[2 * BLOCK + 2];
    const float fine = luminance[6 * BLOCK + 6];
    return coarse > fine ? 1 - std::sqrt(fine / coarse) : 0;
}

/// The variances to filter with. A camera's processing leaves noise coarse, and with rare sharp specks. So
/// that takes more than its measured variance, above all at the frequencies that look empty.
NoiseProfile::Spectrum variancesFor(const NoiseProfile& noise, int scale, int channel)
{
    const float coarseness = coarsenessOf(noise);
    const float forWhite = channel == 0 ? 0.9F : 1.05F;
    const float forCoarse = channel == 0 ? 1.5F : 2.0F;
    const float factor = forWhite + coarseness * (forCoarse - forWhite);

    NoiseProfile::Spectrum variances = noise.spectra[scale][channel];
    const float mean = std::accumulate(variances.begin(), variances.end(), 0.0F) / kernels::BLOCK_AREA;
    const float specks = scale == 0 ? mean * coarseness * (channel == 0 ? 0.6F : 0.1F) : 0;
    for (float& variance : variances)
        variance = variance * factor + specks;
    return variances;
}

/// For planes that start at the picture's pixel `corner`.
kernels::Falloff falloffAt(NoiseProfile::Falloff falloff, Point corner, int scale)
{
    for (int step = 0; step < scale; ++step)
        falloff = falloff.halved();
    return {falloff.centre.x - (corner.x >> scale), falloff.centre.y - (corner.y >> scale), falloff.least,
            falloff.slope, falloff.most};
}

/// Two means of 3 x 3 samples must differ by `deviations`. A line that passes over all the knots bounds the
/// noise at any level.
void limitPoints(kernels::Conversion& conversion, const NoiseProfile& noise, int colours)
{
    constexpr float deviations = 1.7F;
    const float perGain = squared(deviations) * 2 / 9 * noise.spectra[0][0][BLOCK + 1];
    const NoiseProfile::Knot darkest = noise.curve.front();
    float slope = 0;
    for (const NoiseProfile::Knot& knot : noise.curve)
        slope = std::max(slope,
                         (knot.gain - darkest.gain) / std::max(knot.brightness - darkest.brightness, 1.0F));
    conversion.pointVariance =
        perGain * std::max(darkest.gain - slope * darkest.brightness, darkest.gain / 4);
    conversion.pointSlope = perGain * slope * std::sqrt(static_cast<float>(colours));
}

} // namespace

float hotVarianceOf(const Denoise& operation)
{
    if (operation.hotPixels == HotPixels::Keep)
        return 0;
    // Noise alone hardly ever lifts a sample four deviations above all its neighbours.
    constexpr float fewestLevels = 4;
    return squared(std::max(4 * operation.measurement.value().noise.deviation, fewestLevels));
}

std::vector<float> tableOf(const Denoise& operation)
{
    const NoiseProfile& noise = operation.measurement.value().noise;
    std::vector<float> table{noise.curve.front().gain};
    for (int ramp = 0; ramp < kernels::GAIN_RAMPS; ++ramp) {
        const NoiseProfile::Knot& from = noise.curve[ramp];
        const NoiseProfile::Knot& to = noise.curve[ramp + 1];
        const float width = to.brightness - from.brightness;
        table.insert(table.end(), {from.brightness, width, width > 0 ? (to.gain - from.gain) / width : 0});
    }
    const float artefactFactor = squared(static_cast<float>(operation.jpeg) / 100);
    for (int scale = 0; scale < scales; ++scale) {
        for (int channel = 0; channel < 3; ++channel) {
            const int percent = channel == 0 ? operation.luminance : operation.colour;
            const float factor = squared(static_cast<float>(percent) / 100);
            const NoiseProfile::Spectrum variances = variancesFor(noise, scale, channel);
            const NoiseProfile::Spectrum& artefacts = operation.measurement->artefacts[scale][channel];
            table.insert(table.end(), {0, 0});
            for (int at = 1; at < kernels::BLOCK_AREA; ++at) {
                const float scaling =
                    kernels::dctEnergyScale(at / BLOCK) * kernels::dctEnergyScale(at % BLOCK);
                table.insert(table.end(),
                             {variances[at] * factor * scaling, artefacts[at] * artefactFactor * scaling});
            }
        }
    }
    return table;
}

int PassStep::bands() const
{
    return piecesOf(pass.region.bottom - pass.region.top, kernels::BAND_ROWS);
}

Plan::Plan(const Denoise& operation, Rect rect, PixelFormat format, Point origin)
{
    const Point corner{rect.x / grid * grid, rect.y / grid * grid};
    const Rect aligned{corner.x, corner.y, roundedUp(rect.right(), grid) - corner.x,
                       roundedUp(rect.bottom(), grid) - corner.y};
    const Rect area = aligned.grown(margin);

    const auto allocate = [&](Size size) {
        // An odd number of cache lines, so that the rows of a band do not all compete for one set of the
        // cache.
        constexpr int line = 16;
        const int pitch = (piecesOf(size.width + kernels::ROW_SLACK, line) | 1) * line;
        const Planes planes{static_cast<int>(scratchSize), pitch, pitch * size.height};
        scratchSize += static_cast<std::size_t>(planes.channelPitch) * format.colourCount();
        return planes;
    };
    std::array<Scale, scales> pyramid{};
    for (int index = 0; index < scales; ++index) {
        const Size size{area.width >> index, area.height >> index};
        pyramid[index] = {size, Rect::of(size).grown(-(margin >> index)), allocate(size), allocate(size),
                          allocate(size)};
    }

    splitSize = area.size();
    split = {pyramid[0].noisy, area.x, area.y, hotVarianceOf(operation)};
    clean = {pyramid[0].noise, area.x, area.y, split.hotVariance};
    if (operation.measurement.value().keepsPoints)
        limitPoints(clean, operation.measurement->noise, format.colourCount());

    using enum PyramidStep::Kind;
    for (int index = 1; index < scales; ++index)
        steps.emplace_back(PyramidStep{Halve, pyramid[index - 1].noisy, pyramid[index].noisy,
                                       Rect::of(pyramid[index].size)});
    for (int index = scales - 1; index >= 0; --index) {
        const Scale& scale = pyramid[index];
        const Rect needed = scale.rect.grown(noiseMargins[index]);
        const int variances = kernels::FIRST_VARIANCE + index * 3 * kernels::CHANNEL_VARIANCES;
        const float detail = index == 0 ? static_cast<float>(operation.detail) / 100 * mostNoiseLeft : 0;
        // The full size takes most of the time. There the pilot, and colour with its lack of fine detail,
        // lose next to nothing by fewer blocks.
        const int sparseInPilot = index == 0 ? 0 : format.colourCount();
        const int sparseInResult = index == 0 ? 1 : format.colourCount();
        const kernels::Falloff falloff =
            falloffAt(operation.measurement->noise.falloff, origin + area.origin(), index);
        steps.emplace_back(PassStep{false,
                                    {scale.noisy, scale.pilot, scale.pilot, regionOf(needed.grown(BLOCK)),
                                     variances, 0, sparseInPilot, falloff}});
        steps.emplace_back(PassStep{true,
                                    {scale.noisy, scale.pilot, scale.noise, regionOf(needed), variances,
                                     detail, sparseInResult, falloff}});
        if (index + 1 < scales) {
            const Scale& coarse = pyramid[index + 1];
            steps.emplace_back(PyramidStep{SubtractFine, scale.noise, coarse.noise,
                                           coarse.rect.grown(noiseMargins[index] / 2)});
            steps.emplace_back(PyramidStep{AddCoarse, scale.noise, coarse.noise, coarse.rect.grown(index)});
        }
    }
}

Size pieceSizeFor(Size size, PixelFormat format, std::size_t scratchBytes)
{
    // Three pictures at each scale, and the smaller scales add a third.
    const std::size_t pixels = scratchBytes / (4 * format.colourCount() * sizeof(float));
    const int border = 2 * (margin + grid) + kernels::ROW_SLACK;
    const int longest = std::max(static_cast<int>(std::sqrt(pixels)) - border, 8 * grid);
    const auto evenly = [longest](int length) { return piecesOf(length, piecesOf(length, longest)); };
    return {evenly(size.width), evenly(size.height)};
}

} // namespace satin::denoise
