#include "colour/colour_codes.h"

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

struct KnownPrimaries {
    int code;
    const char* name;
    Chromaticities points;
};

const KnownPrimaries& primariesOf(int code)
{
    static constexpr std::array<KnownPrimaries, 10> known{{
        {ColourCodes::Rec709, "Rec. 709", srgbChromaticities},
        {4, "NTSC 1953", {0.310, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}},
        {5, "PAL", {0.3127, 0.3290, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06}},
        {6, "SMPTE 170M", {0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070}},
        {7, "SMPTE 240M", {0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070}},
        {8, "Generic film", {0.310, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}},
        {ColourCodes::Rec2020, "Rec. 2020", {0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046}},
        {ColourCodes::DciP3, "DCI P3", {0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060}},
        {ColourCodes::DisplayP3, "Display P3", {0.3127, 0.3290, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060}},
        {22, "EBU 3213", {0.3127, 0.3290, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077}},
    }};
    const auto* found = std::ranges::find(known, code, &KnownPrimaries::code);
    return found != known.end() ? *found : known.front();
}

/// SMPTE ST 2084.
double pqLight(double signal)
{
    const double root = std::pow(signal, 32.0 / 2523);
    return std::pow(std::max(root - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * root), 8192.0 / 1305);
}

/// ITU-R BT.2100.
double hlgLight(double signal)
{
    return signal <= 0.5 ? signal * signal / 3
                         : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

} // namespace

Chromaticities ColourCodes::chromaticities() const
{
    return primariesOf(primaries).points;
}

std::string ColourCodes::name() const
{
    const char* curve = transfer == Pq       ? " PQ"
                        : transfer == Hlg    ? " HLG"
                        : transfer == Linear ? " linear"
                                             : "";
    return primariesOf(primaries).name + std::string(curve);
}

double ColourCodes::lightOf(double sample) const
{
    const double signal = isFullRange ? sample : std::clamp((255 * sample - 16) / 219, 0.0, 1.0);
    switch (transfer) {
    case Gamma22:
        return std::pow(signal, 2.2);
    case Gamma28:
        return std::pow(signal, 2.8);
    case Cinema:
        return std::pow(signal, 2.6);
    case Linear:
        return signal;
    case Pq:
        return pqLight(signal);
    case Hlg:
        return hlgLight(signal);
    default:
        return signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
    }
}

double ColourCodes::shownLightOf(double sample) const
{
    if (!isHdr())
        return lightOf(sample);
    // In cd/m2: HLG on its reference display, and the white of paper by ITU-R BT.2408.
    const double luminance =
        transfer == Pq ? 10'000 * lightOf(sample) : 1000 * std::pow(lightOf(sample), 1.2);
    const double light = luminance / 203;
    // The darker half stays as it is. Reinhard's curve fits all the rest into the brighter half.
    constexpr double knee = 0.5;
    return light <= knee ? light : knee + (1 - knee) * (light - knee) / (light + 1 - 2 * knee);
}

double srgbSignalOf(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

} // namespace satin
