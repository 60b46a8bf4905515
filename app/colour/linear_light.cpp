#include "colour/linear_light.h"

#include "colour/colour_profile.h"
#include "colour/lcms_handles.h"
#include "image/sample_layout.h"

#include <cmath>
#include <numeric>

namespace satin {
namespace {

using Colour = std::array<float, 3>;

/// Every level of one channel, from 0 to 1, with the other channels black.
std::vector<Colour> rampOf(int channel, int maximum)
{
    std::vector<Colour> ramp(maximum + 1);
    for (int level = 0; level <= maximum; ++level)
        ramp[level].at(channel) = static_cast<float>(level) / static_cast<float>(maximum);
    return ramp;
}

std::vector<float> curveOf(const ColourCodes& codes, int maximum)
{
    std::vector<float> curve(maximum + 1);
    for (int level = 0; level <= maximum; ++level)
        curve[level] = static_cast<float>(codes.lightOf(1.0 * level / maximum));
    return curve;
}

} // namespace

/// From a profile's colours to CIE Y, by Little CMS.
class LinearLight::Conversion {
public:
    Conversion(const lcms::Profile& profile, bool isGrey)
    {
        const lcms::Profile xyz(cmsCreateXYZProfile(), cmsCloseProfile);
        std::array profiles{profile.get(), xyz.get()};
        std::array<cmsBool, 2> compensations{};
        // Absolute, and for an eye that has not adapted: that undoes the profile's move to the white of D50.
        std::array<cmsUInt32Number, 2> intents{INTENT_ABSOLUTE_COLORIMETRIC, INTENT_ABSOLUTE_COLORIMETRIC};
        std::array<double, 2> adaptations{};
        const cmsUInt32Number layout = isGrey ? (TYPE_GRAY_FLT | EXTRA_SH(2)) : TYPE_RGB_FLT;
        if (profile)
            m_transform.reset(cmsCreateExtendedTransform(
                nullptr, profiles.size(), profiles.data(), compensations.data(), intents.data(),
                adaptations.data(), nullptr, 0, layout, TYPE_XYZ_FLT, cmsFLAGS_NOCACHE));
        if (m_transform)
            m_white = lightsOf({{1, 1, 1}}).front();
    }

    bool isUsable() const { return m_transform && m_white > 0; }

    /// The samples are from 0 to 1.
    std::vector<float> lightsOf(std::vector<Colour> colours) const
    {
        cmsDoTransform(m_transform.get(), colours.data(), colours.data(), colours.size());
        std::vector<float> lights(colours.size());
        std::ranges::transform(colours, lights.begin(),
                               [this](const Colour& xyz) { return xyz[1] / m_white; });
        return lights;
    }

    /// What each level of one channel adds to the light of black.
    std::vector<float> lightsOfChannel(int channel, int maximum) const
    {
        std::vector<float> lights = lightsOf(rampOf(channel, maximum));
        for (const float black = lights.front(); float& light : lights)
            light -= black;
        return lights;
    }

private:
    lcms::Transform m_transform{nullptr, cmsDeleteTransform};
    float m_white = 1;
};

std::optional<LinearLight> LinearLight::of(std::string_view profile, PixelFormat format, Weights weights)
{
    const bool isGrey = format.colourCount() == 1;
    const bool isSrgb = isLikeSrgb(profile);
    const bool followsPrimaries = !isSrgb && !isGrey && weights == Weights::rec709();
    const lcms::Profile opened = lcms::opened(profile);
    const auto conversion = std::make_shared<const Conversion>(opened, isGrey);
    if (!isSrgb && !conversion->isUsable())
        return std::nullopt;

    LinearLight light;
    const ColourCodes codes = codesOf(profile).value_or(ColourCodes{});
    // ITU-R BT.2408 puts the grey card at 38% of the signal, for PQ and HLG alike.
    if (codes.isHdr())
        light.m_middleGrey = ColourCodes{.transfer = codes.transfer}.lightOf(0.38);
    if (codes.transfer == ColourCodes::Pq)
        light.m_candelasAtOne = 10'000;
    if (followsPrimaries && !codes.isHdr() && !lcms::isCurvesAndMatrix(opened)) {
        light.m_conversion = conversion;
        return light;
    }

    std::vector<double> shares{1.0 * weights.red, 1.0 * weights.green, 1.0 * weights.blue};
    if (isGrey)
        shares = {1};
    for (int channel = 0; followsPrimaries && channel < 3; ++channel)
        shares[channel] = conversion->lightsOfChannel(channel, 1).back();
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (int channel = 0; channel < format.colourCount(); ++channel) {
        // The curves of an HDR profile are tone-mapped, and so are not the picture's own.
        std::vector<float> curve = isSrgb || codes.isHdr()
                                       ? curveOf(isSrgb ? ColourCodes{} : codes, format.maximum())
                                       : conversion->lightsOfChannel(channel, format.maximum());
        const double factor = curve.back() > 0 ? shares[channel] / total / curve.back() : 0;
        for (float& value : curve)
            value = static_cast<float>(value * factor);
        light.m_tables.push_back(std::move(curve));
    }
    return light;
}

void LinearLight::readRow(const View& pixels, int y, std::span<float> lights) const
{
    withSampleLayout(pixels.format, [&]<typename Sample, typename Count>(Sample, Count) {
        constexpr std::size_t step = Count::value;
        const Sample* row = pixels.row<Sample>(y);
        if constexpr (step < 3) {
            for (std::size_t x = 0; x < lights.size(); ++x)
                lights[x] = m_tables[0][row[x * step]];
        } else if (m_conversion) {
            const auto share = [&](std::size_t at) {
                return static_cast<float>(row[at]) / static_cast<float>(pixels.format.maximum());
            };
            std::vector<Colour> colours(lights.size());
            for (std::size_t x = 0; x < lights.size(); ++x)
                colours[x] = {share(x * step), share(x * step + 1), share(x * step + 2)};
            std::ranges::copy(m_conversion->lightsOf(std::move(colours)), lights.begin());
        } else {
            for (std::size_t x = 0; x < lights.size(); ++x)
                lights[x] = m_tables[0][row[x * step]] + m_tables[1][row[x * step + 1]] +
                            m_tables[2][row[x * step + 2]];
        }
        for (std::size_t x = 0; step % 2 == 0 && x < lights.size(); ++x) {
            if (row[x * step + step - 1] == 0)
                lights[x] = NAN;
        }
    });
}

} // namespace satin
