#include "skin/skin_colour.h"

#include <array>

namespace satin::skin {
namespace {

/// Logarithms, which shading and a cast only shift.
struct LogColours {
    Plane brightness;
    Plane redOverGreen;
    Plane greenOverBlue;
};

LogColours logColoursOf(const Patch& patch)
{
    // Without it, the noise in deep shadows would count as colour.
    constexpr float flare = 0.04F;
    const int side = patch.alpha.side;
    LogColours logs{Plane(side), Plane(side), Plane(side)};
    for (std::size_t index = 0; index < patch.alpha.values.size(); ++index) {
        const float red = std::log(patch.colours.values[3 * index] + flare);
        const float green = std::log(patch.colours.values[3 * index + 1] + flare);
        const float blue = std::log(patch.colours.values[3 * index + 2] + flare);
        logs.brightness.values[index] = (red + 2 * green + blue) / 4;
        logs.redOverGreen.values[index] = red - green;
        logs.greenOverBlue.values[index] = green - blue;
    }
    return logs;
}

double meanProduct(const Plane& first, const Plane& second, const Plane& weights)
{
    double sum = 0;
    double total = 1e-6;
    for (std::size_t index = 0; index < weights.values.size(); ++index) {
        sum += weights.values[index] * first.values[index] * second.values[index];
        total += weights.values[index];
    }
    return sum / total;
}

/// The plane less a percentile of its sample.
Plane relativeTo(double share, const Plane& plane, const Plane& sample)
{
    return mapped([base = percentile(plane, sample, share)](float value) { return value - base; }, plane);
}

/// The Mahalanobis distance from the sample's colours. Skin is paler where it shines and deeper in shadow, so
/// each ratio is taken from a straight line through the sample's brightnesses.
Plane colourDistances(const LogColours& logs, const Plane& sample)
{
    const float darkest = percentile(logs.brightness, sample, 0.01);
    const float lightest = percentile(logs.brightness, sample, 0.99);
    const Plane brightness = relativeTo(
        0.5, mapped([=](float value) { return std::clamp(value, darkest, lightest); }, logs.brightness),
        sample);
    const auto residualsOf = [&](const Plane& ratios) {
        const Plane offsets = relativeTo(0.5, ratios, sample);
        const auto slope = static_cast<float>(meanProduct(offsets, brightness, sample) /
                                              (meanProduct(brightness, brightness, sample) + 1e-4));
        return mapped([slope](float offset, float light) { return offset - slope * light; }, offsets,
                      brightness);
    };
    const Plane first = residualsOf(logs.redOverGreen);
    const Plane second = residualsOf(logs.greenOverBlue);

    // Even the most even skin varies this much between face and neck.
    constexpr double leastVariance = 0.018 * 0.018;
    const double firstVariance = meanProduct(first, first, sample) + leastVariance;
    const double secondVariance = meanProduct(second, second, sample) + leastVariance;
    const auto slope = static_cast<float>(meanProduct(first, second, sample) / firstVariance);
    const auto perFirst = static_cast<float>(1 / firstVariance);
    const auto perRest = static_cast<float>(1 / (secondVariance - slope * slope * firstVariance));
    return mapped(
        [=](float x, float y) {
            return std::sqrt(x * x * perFirst + (y - slope * x) * (y - slope * x) * perRest);
        },
        first, second);
}

/// The part of the fine detail that runs one way, from the structure tensor. Pores and noise cancel out in
/// it, and strands add up.
Plane streaksOf(const Plane& brightness, const Plane& sample)
{
    const Plane detail = mapped(std::minus(), brightness, blurred(brightness, 1.5));
    Plane straight(detail.side);
    Plane diagonal(detail.side);
    for (int y = 1; y < detail.side; ++y) {
        for (int x = 1; x < detail.side; ++x) {
            const float falling = detail.at(x, y) - detail.at(x - 1, y - 1);
            const float rising = detail.at(x, y - 1) - detail.at(x - 1, y);
            // Squaring a gradient doubles its angle, so that both sides of a strand agree. Its length is then
            // taken back, so that one strong edge does not outweigh its surroundings.
            const float length = std::sqrt(falling * falling + rising * rising) + 1e-6F;
            straight.at(x, y) = (falling * falling - rising * rising) / length;
            diagonal.at(x, y) = 2 * falling * rising / length;
        }
    }
    const Plane strength =
        mapped([](float first, float second) { return std::sqrt(first * first + second * second); },
               blurred(straight, 2.5), blurred(diagonal, 2.5));
    // Skin that a camera has smoothed has next to no detail, which must not make every crease count as hair.
    // A low percentile, because hair may lie over the cheeks too.
    const float usual = std::max(1.5F * percentile(strength, sample, 0.25), 0.002F);
    return mapped([usual](float value) { return value / usual; }, strength);
}

} // namespace

Plane surestSkinOf(const Patch& patch, const Plane& cheeks, const Plane& bridge)
{
    const LogColours logs = logColoursOf(patch);
    const auto hueOf = [&](const Plane& region) {
        return Position(percentile(logs.redOverGreen, region, 0.5),
                        percentile(logs.greenOverBlue, region, 0.5));
    };
    constexpr Position usualSkin(0.3, 0.17);
    const Position ofCheeks = hueOf(cheeks);
    const Position ofBridge = hueOf(bridge);
    const bool isCovered = std::abs(ofCheeks - ofBridge) > 0.15 &&
                           std::abs(ofCheeks - usualSkin) > std::abs(ofBridge - usualSkin) + 0.1;
    return isCovered ? bridge : cheeks;
}

SkinDistances distancesFromSkin(const Patch& patch, const Plane& sample, const Plane& cheeks)
{
    LogColours logs = logColoursOf(patch);
    Plane streaks = streaksOf(logs.brightness, cheeks);
    for (Plane* plane : {&logs.brightness, &logs.redOverGreen, &logs.greenOverBlue})
        *plane = blurred(*plane, 0.8);

    // The cheeks are the surest skin. What resembles them in the rest of the face then teaches its range.
    const auto resembles = [](float inside, float distance, float lightness, float streaky) {
        return distance < 4 && lightness > -0.5F && streaky < 4 ? inside : 0;
    };
    const Plane alike = mapped(resembles, sample, colourDistances(logs, cheeks),
                               relativeTo(0.3, logs.brightness, cheeks), streaks);
    return {colourDistances(logs, alike), relativeTo(0.05, logs.brightness, alike),
            relativeTo(0.99, logs.brightness, alike), std::move(streaks)};
}

} // namespace satin::skin
