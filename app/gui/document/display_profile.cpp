#include "gui/document/display_profile.h"

#include "colour/colour_profile.h"
#include "colour/lcms_handles.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace satin::gui {
namespace {

using namespace lcms;

constexpr cmsUInt32Number packedRgb = std::endian::native == std::endian::little ? TYPE_BGRA_8 : TYPE_ARGB_8;
constexpr cmsUInt32Number intent = INTENT_RELATIVE_COLORIMETRIC;
constexpr std::uint32_t opaque = 0xff000000;
/// Fine enough that the darkest sRGB level is five steps wide.
constexpr int fullLight = 1 << 14;

Profile srgb()
{
    return {cmsCreate_sRGBProfile(), cmsCloseProfile};
}

/// Null if the profiles do not fit the formats.
std::shared_ptr<void> makeTransform(void* from, cmsUInt32Number fromFormat, void* to,
                                    cmsUInt32Number toFormat)
{
    // Without its one-pixel cache, a transform may be shared among threads.
    void* transform = cmsCreateTransform(from, fromFormat, to, toFormat, intent,
                                         cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION);
    return transform ? std::shared_ptr<void>(transform, cmsDeleteTransform) : nullptr;
}

} // namespace

bool suitsMonitor(std::string_view icc)
{
    const Profile monitor = opened(icc);
    return monitor && cmsGetColorSpace(monitor.get()) == cmsSigRgbData &&
           makeTransform(srgb().get(), packedRgb, monitor.get(), packedRgb);
}

DisplayProfile::DisplayProfile(std::string_view icc, std::string_view monitorIcc)
{
    // Most photographs carry one of the many sRGB profiles, and converting those would only cost time.
    const bool isSrgb = !opened(icc) || isLikeSrgb(icc);
    const bool isMonitorSrgb = !suitsMonitor(monitorIcc) || isLikeSrgb(monitorIcc);
    if (isSrgb && isMonitorSrgb)
        return;
    const Profile profile = isSrgb ? srgb() : opened(icc);
    const Profile monitor = isMonitorSrgb ? srgb() : opened(monitorIcc);
    if (cmsGetColorSpace(profile.get()) == cmsSigGrayData)
        tabulateGreys(profile.get(), monitor.get());
    else if (isCurvesAndMatrix(profile) && isCurvesAndMatrix(monitor))
        tabulateLights(profile.get(), monitor.get());
    else
        m_transform = makeTransform(profile.get(), packedRgb, monitor.get(), packedRgb);
}

void DisplayProfile::convert(std::span<std::uint32_t> pixels) const
{
    if (m_transform) {
        cmsDoTransform(m_transform.get(), pixels.data(), pixels.data(),
                       static_cast<cmsUInt32Number>(pixels.size()));
    } else if (!m_greys.empty()) {
        for (std::uint32_t& pixel : pixels)
            pixel = opaque | m_greys[pixel & 0xff];
    } else if (!m_lights.empty()) {
        for (std::uint32_t& pixel : pixels) {
            const auto& red = m_lights[pixel >> 16 & 0xff];
            const auto& green = m_lights[256 + (pixel >> 8 & 0xff)];
            const auto& blue = m_lights[512 + (pixel & 0xff)];
            const auto level = [&](int channel) -> std::uint32_t {
                return m_levels[channel]
                               [std::clamp(red[channel] + green[channel] + blue[channel], 0, fullLight)];
            };
            pixel = opaque | level(0) << 16 | level(1) << 8 | level(2);
        }
    }
}

void DisplayProfile::tabulateGreys(void* profile, void* monitor)
{
    const std::shared_ptr<void> transform = makeTransform(profile, TYPE_GRAY_8, monitor, packedRgb);
    if (!transform)
        return;
    std::array<std::uint8_t, 256> levels{};
    std::iota(levels.begin(), levels.end(), 0);
    m_greys.resize(levels.size());
    cmsDoTransform(transform.get(), levels.data(), m_greys.data(), levels.size());
}

void DisplayProfile::tabulateLights(void* profile, void* monitor)
{
    const Curve line(cmsBuildGamma(nullptr, 1), cmsFreeToneCurve);
    constexpr std::array curves{cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    for (std::size_t channel = 0; channel < curves.size(); ++channel) {
        const auto* curve = static_cast<const cmsToneCurve*>(cmsReadTag(monitor, curves.at(channel)));
        const Curve inverse(cmsReverseToneCurveEx(fullLight, curve), cmsFreeToneCurve);
        for (int step = 0; step <= fullLight; ++step) {
            const float level = cmsEvalToneCurveFloat(inverse.get(), static_cast<float>(step) / fullLight);
            m_levels.at(channel).push_back(
                static_cast<std::uint8_t>(std::lround(255 * std::clamp(level, 0.0F, 1.0F))));
        }
    }
    for (const cmsTagSignature curve : curves)
        cmsWriteTag(monitor, curve, line.get());

    // In floating point nothing is clipped, so a colour that the monitor lacks keeps its negative light until
    // the sum.
    const std::shared_ptr<void> transform = makeTransform(profile, TYPE_RGB_FLT, monitor, TYPE_RGB_FLT);
    if (!transform)
        return;
    for (int entry = 0; entry < 3 * 256; ++entry) {
        std::array<float, 3> colour{};
        colour[entry / 256] = static_cast<float>(entry % 256) / 255;
        cmsDoTransform(transform.get(), colour.data(), colour.data(), 1);
        // Bounded, since a profile may hold any numbers and three of these are added.
        const auto light = [&](int channel) {
            return static_cast<int>(
                std::lround(std::fmax(-16.0F, std::fmin(colour[channel], 16.0F)) * fullLight));
        };
        m_lights.push_back({light(0), light(1), light(2)});
    }
}

} // namespace satin::gui
