#include "denoise/denoise_plan.h"
#include "denoise/learned.h"

#include <cmath>
#include <numeric>

namespace satin::denoise {

namespace {

using namespace kernels;

/// In working units.
float artefactDeviationOf(const Denoise::Measurement& measurement)
{
    const NoiseProfile::Spectrum& luminance = measurement.artefacts[0][0];
    return 257 * std::sqrt(std::accumulate(luminance.begin(), luminance.end(), 0.0F) /
                           static_cast<float>(luminance.size()));
}

/// The network does not tell a JPEG's artefacts from noise. So they get their share of what it finds, in
/// percent.
int artefactShareOf(float deviation, int scale)
{
    // The prediction is for an average picture, and a detailed one has more.
    constexpr float leeway = 2;
    const float ratio = leeway * deviation / static_cast<float>(scale);
    return ratio < 1 ? static_cast<int>(100 * ratio * ratio) : 100;
}

/// In 256ths. It never leaves more than a few levels, so the grain is even however strong the noise was.
int grainShareOf(int detail, int scale)
{
    constexpr int strongestGrain = 20 * 257;
    return std::min(detail * 256 / 100, detail * detail * strongestGrain / 10'000 * 256 / scale);
}

} // namespace

/// Below 100%, a part of the correction applies. Above, the network is shown less contrast, and takes more
/// for noise.
std::vector<int> networkSettingsOf(const Denoise& operation)
{
    const network::Network& network = network::photoNetwork();
    const Denoise::Measurement& measurement = operation.measurement.value();
    const float artefacts = artefactDeviationOf(measurement);
    // The network would round off a drawing's lines a little.
    const int noiseShare = measurement.noise.deviation > 0 ? 100 : 0;
    std::vector<int> table(SETTINGS_SIZE);
    for (int level = 0; level < NOISE_LEVELS; ++level) {
        const auto entry = [&](int which) -> int& { return table[which * NOISE_LEVELS + level]; };
        const int scale = network.scales[level];
        const int share = artefactShareOf(artefacts, scale);
        for (const int isChroma : {0, 1}) {
            const int percent =
                ((isChroma != 0 ? operation.colour : operation.luminance) * std::max(noiseShare - share, 0) +
                 operation.jpeg * share) /
                100;
            entry(LUMA_SCALES + isChroma) = scale * std::max(percent, 100) / 100;
            entry(LUMA_INVERSES + isChroma) = INVERSE_ONE / entry(LUMA_SCALES + isChroma);
            entry(LUMA_STRENGTHS + isChroma) = network.strengths[level] * std::min(percent, 100) / 100;
        }
        entry(GRAIN_SHARES) = grainShareOf(operation.detail, scale);
    }
    for (int distance = 0; distance < CURVE_SIZE; ++distance) {
        table[MIDDLE_OF_CURVE - distance] = 128 - network.curve[distance];
        table[MIDDLE_OF_CURVE + distance] = 128 + network.curve[distance];
    }
    std::ranges::copy(measurement.givenMap, &table[FIRST_OF_GIVEN_MAP]);
    return table;
}

network::Plan networkPlanOf(const Denoise& operation, Rect rect, Size picture)
{
    const bool hasMap = std::ranges::max(operation.measurement.value().givenMap) > 0;
    return {network::photoNetwork(), hasMap ? network::Course::FromGivenMap : network::Course::ToCorrection,
            rect, picture};
}

NetworkEnds networkEndsOf(const Denoise& operation, const network::Plan& plan)
{
    return {plan.colours, plan.result, plan.corner.x, plan.corner.y, hotVarianceOf(operation)};
}

} // namespace satin::denoise
