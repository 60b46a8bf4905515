#include "develop/white_balance.h"

namespace satin {
namespace {

/// CIE 1960 coordinates.
struct Chromaticity {
    double u;
    double v;
};

/// A tint of 1 lies so far from a black body's colour, as in Adobe's programs.
constexpr double tintStep = 1.0 / 3000;

/// By Krystek (1985).
Chromaticity blackBodyAt(double kelvin)
{
    const auto quadratic = [kelvin](double constant, double linear, double square) {
        return constant + kelvin * (linear + kelvin * square);
    };
    return {quadratic(0.860117757, 1.54118254e-4, 1.28641212e-7) / quadratic(1, 8.42420235e-4, 7.08145163e-7),
            quadratic(0.317398726, 4.22806245e-5, 4.20481691e-8) /
                quadratic(1, -2.89741816e-5, 1.61456053e-7)};
}

/// At right angles to the black bodies' curve, and of length 1.
Chromaticity towardsGreen(double kelvin)
{
    const Chromaticity cooler = blackBodyAt(kelvin + 1);
    const Chromaticity warmer = blackBodyAt(kelvin - 1);
    const Chromaticity along{warmer.u - cooler.u, warmer.v - cooler.v};
    const double length = std::sqrt(along.u * along.u + along.v * along.v);
    return {-along.v / length, along.u / length};
}

Colour neutralOf(const Camera& camera, WhiteBalance stated)
{
    const Chromaticity body = blackBodyAt(stated.kelvin);
    const Chromaticity green = towardsGreen(stated.kelvin);
    const double u = body.u + green.u * stated.tint * tintStep;
    const double v = body.v + green.v * stated.tint * tintStep;
    Colour neutral = mapped(camera.fromXyz, {1.5 * u / v, 1, (4 - u - 10 * v) / (2 * v)});
    // The warmest and greenest light is no real colour.
    const double least = std::max(std::ranges::max(neutral), 1e-6) / 32;
    std::ranges::transform(neutral, neutral.begin(), [least](double part) { return std::max(part, least); });
    return neutral;
}

/// `white` is in the light's own terms, in which the camera's white is grey.
WhiteBalance balanceOf(const Camera& camera, Colour white)
{
    const Colour xyz = mapped(product(inverted(camera.fromXyz), diagonal(camera.neutral)), white);
    const double sum = std::max(xyz[0] + 15 * xyz[1] + 3 * xyz[2], 1e-12);
    // How far it lies from a black body's colour: towards green, and along the curve towards red.
    const auto offsetFrom = [&](int kelvin) {
        const Chromaticity body = blackBodyAt(kelvin);
        const Chromaticity green = towardsGreen(kelvin);
        const Chromaticity way{4 * xyz[0] / sum - body.u, 6 * xyz[1] / sum - body.v};
        return std::pair(way.u * green.u + way.v * green.v, way.u * green.v - way.v * green.u);
    };
    int low = WhiteBalance::kelvinParameter().minimum;
    for (int high = WhiteBalance::kelvinParameter().maximum; low < high;) {
        if (const int middle = (low + high) / 2; offsetFrom(middle).second > 0)
            high = middle;
        else
            low = middle + 1;
    }
    const double mostTint = WhiteBalance::tintParameter().maximum;
    return {WhiteBalance::Kind::Stated, low,
            static_cast<int>(std::lround(std::clamp(offsetFrom(low).first / tintStep, -mostTint, mostTint)))};
}

bool showsItsColour(const SensorLight& light, Colour seen)
{
    return std::ranges::min(seen) > 0 && seen[0] < 0.95 * light.whites[0] &&
           seen[1] < 0.95 * light.whites[1] && seen[2] < 0.95 * light.whites[2];
}

/// The scene is taken to be grey on average, with its bright parts counting most. Real lights lie near a
/// black body's colour, so a lawn does not get its way.
WhiteBalance automaticBalanceOf(const SensorLight& light)
{
    constexpr int mostTint = 30;
    Colour sum{};
    for (const Colour seen : light.surveyed(ColourFilters::side)) {
        for (int colour = 0; colour < 3 && showsItsColour(light, seen); ++colour)
            sum[colour] += seen[colour] * std::sqrt(seen[1]);
    }
    WhiteBalance found = balanceOf(light.camera, sum[1] > 0 ? sum : Colour{1, 1, 1});
    found.tint = std::clamp(found.tint, -mostTint, mostTint);
    return found;
}

} // namespace

WhiteBalance statedOn(const SensorLight& light, WhiteBalance balance)
{
    if (balance.kind == WhiteBalance::Kind::Stated)
        return balance;
    return balance.kind == WhiteBalance::Kind::Auto ? automaticBalanceOf(light)
                                                    : balanceOf(light.camera, {1, 1, 1});
}

std::optional<WhiteBalance> balanceAt(const SensorLight& light, Point picturePoint)
{
    constexpr int reach = 8;
    const Rect around = light.sourcesOf({picturePoint.x, picturePoint.y, 1, 1}).grown(reach);
    const Colour seen = light.meanOver(around.intersected(light.pixels.bounds()));
    return showsItsColour(light, seen) ? std::optional(balanceOf(light.camera, seen)) : std::nullopt;
}

Colour gainsFor(const SensorLight& light, WhiteBalance balance)
{
    if (balance.kind == WhiteBalance::Kind::Camera || light.pixels.format().colourCount() == 1)
        return {1, 1, 1};
    const Colour wanted = neutralOf(light.camera, statedOn(light, balance));
    const Colour& shot = light.camera.neutral;
    const double green = shot[1] / wanted[1];
    return {shot[0] / wanted[0] / green, 1, shot[2] / wanted[2] / green};
}

} // namespace satin
