#include "denoise/denoise_plan.h"
#include "denoise/learned.h"

#include <cmath>
#include <numeric>

namespace satin::denoise {

namespace {

using namespace kernels;

const network::Network& networkFor(const Denoise::Measurement& measurement)
{
    return measurement.isSensorLight ? network::mosaicNetwork() : network::photoNetwork();
}

/// With a wrapped border, a source may start before the picture does.
ColourFilters filtersAt(const Denoise::Measurement& measurement, Point origin)
{
    constexpr int side = ColourFilters::side;
    return measurement.filters.from({origin.x % side + side, origin.y % side + side});
}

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
/// Light is kept at half a picture's scale, and its grain grows when it is developed.
int grainShareOf(int detail, int scale, bool isSensorLight)
{
    const int strongestGrain = (isSensorLight ? 5 : 20) * 257;
    return std::min(detail * 256 / 100, detail * detail * strongestGrain / 10'000 * 256 / scale);
}

} // namespace

/// Below 100%, a part of the correction applies. Above, the network is shown less contrast, and takes more
/// for noise.
std::vector<int> networkSettingsOf(const Denoise& operation)
{
    const Denoise::Measurement& measurement = operation.measurement.value();
    const network::Network& network = networkFor(measurement);
    const float artefacts = artefactDeviationOf(measurement);
    // The network would round off a drawing's lines a little.
    const int noiseShare = measurement.noise.deviation > 0 || measurement.isSensorLight ? 100 : 0;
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
        entry(GRAIN_SHARES) = grainShareOf(operation.detail, scale, measurement.isSensorLight);
    }
    for (int distance = 0; distance < CURVE_SIZE; ++distance) {
        table[MIDDLE_OF_CURVE - distance] = 128 - network.curve[distance];
        table[MIDDLE_OF_CURVE + distance] = 128 + network.curve[distance];
    }
    std::ranges::copy(measurement.givenMap, &table[FIRST_OF_GIVEN_MAP]);
    return table;
}

network::Plan networkPlanOf(const Denoise& operation, Rect rect, Size source, Point origin, bool endsInMap)
{
    using enum network::Course;
    const Denoise::Measurement& measurement = operation.measurement.value();
    const ColourFilters filters = filtersAt(measurement, origin);
    // One more row or column puts red first in every block, so the network knows one phase of four.
    Point shift;
    if (filters.isMosaic() && filters.repeatsInTwos())
        shift = {std::min(filters.at({1, 0}), filters.at({1, 1})) == 0 ? 1 : 0,
                 std::min(filters.at({0, 1}), filters.at({1, 1})) == 0 ? 1 : 0};
    const bool hasMap = std::ranges::max(measurement.givenMap) > 0;
    network::Plan plan(networkFor(measurement),
                       endsInMap ? ToMap
                       : hasMap  ? FromGivenMap
                                 : ToCorrection,
                       rect.movedBy(shift), {source.width + shift.x, source.height + shift.y},
                       filters.isMosaic() ? network::Feed::Mosaic : network::Feed::Colours);
    plan.corner = plan.corner - shift;
    return plan;
}

int sourceKindOf(const Denoise& operation)
{
    if (!operation.measurement || !operation.measurement->isSensorLight)
        return SOURCE_PICTURE;
    return operation.measurement->filters.isMosaic() ? SOURCE_MOSAIC : SOURCE_LIGHT;
}

NetworkEnds networkEndsOf(const Denoise& operation, const network::Plan& plan, Point origin)
{
    const ColourFilters filters = filtersAt(operation.measurement.value(), origin);
    std::array<int, 3> sites{};
    for (std::size_t index = 0; index < filters.colours.size(); ++index)
        sites.at(index / 12) |= (filters.colours.at(index) & 3) << index % 12 * 2;
    // In a sensor's light, hot sites always go, and in another way.
    const int source = sourceKindOf(operation);
    return {plan.colours,
            plan.result,
            plan.corner.x,
            plan.corner.y,
            source == SOURCE_PICTURE ? hotVarianceOf(operation) : 0,
            source,
            sites[0],
            sites[1],
            sites[2]};
}

} // namespace satin::denoise
