#include "gui/document/display_profile.h"

#include "io/colour_profile.h"

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <array>
#include <bit>
#include <numeric>

namespace satin::gui {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

constexpr cmsUInt32Number packedRgb = std::endian::native == std::endian::little ? TYPE_BGRA_8 : TYPE_ARGB_8;
constexpr std::uint32_t alphaBits = 0xff000000;

std::shared_ptr<void> transformToSrgb(const Profile& profile, cmsUInt32Number format)
{
    const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    // Without its one-pixel cache, a transform may be shared among threads.
    void* transform =
        cmsCreateTransform(profile.get(), format, srgb.get(), packedRgb, INTENT_RELATIVE_COLORIMETRIC,
                           cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION);
    return transform ? std::shared_ptr<void>(transform, cmsDeleteTransform) : nullptr;
}

} // namespace

DisplayProfile::DisplayProfile(std::string_view icc)
{
    // Most photographs carry one of the many sRGB profiles, and converting those would only cost time.
    if (icc.empty() || io::isLikeSrgb(icc))
        return;
    const Profile profile(cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())),
                          cmsCloseProfile);
    if (!profile)
        return;
    if (cmsGetColorSpace(profile.get()) != cmsSigGrayData) {
        m_transform = transformToSrgb(profile, packedRgb);
    } else if (const auto transform = transformToSrgb(profile, TYPE_GRAY_8)) {
        std::array<std::uint8_t, 256> levels{};
        std::iota(levels.begin(), levels.end(), 0);
        m_greys.resize(levels.size());
        cmsDoTransform(transform.get(), levels.data(), m_greys.data(), levels.size());
    }
}

void DisplayProfile::convert(std::span<std::uint32_t> pixels) const
{
    if (m_transform) {
        cmsDoTransform(m_transform.get(), pixels.data(), pixels.data(),
                       static_cast<cmsUInt32Number>(pixels.size()));
    } else if (!m_greys.empty()) {
        for (std::uint32_t& pixel : pixels)
            pixel = (pixel & alphaBits) | (m_greys[pixel & 0xff] & ~alphaBits);
    }
}

} // namespace satin::gui
