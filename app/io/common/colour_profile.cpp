#include "io/common/colour_profile.h"

#include "base/parallel.h"
#include "io/common/unicode.h"

#include <lcms2.h>

#include <algorithm>
#include <memory>

namespace satin::io {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;
using Curve = std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)>;

Profile opened(std::string_view bytes)
{
    return {bytes.empty() ? nullptr
                          : cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())),
            cmsCloseProfile};
}

Profile created(ProfileSpace space, const Chromaticities& points, std::optional<double> gamma)
{
    constexpr std::array srgbCurve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    const Curve curve(gamma ? cmsBuildGamma(nullptr, *gamma)
                            : cmsBuildParametricToneCurve(nullptr, 4, srgbCurve.data()),
                      cmsFreeToneCurve);
    if (space == ProfileSpace::Grey)
        return {cmsCreateGrayProfile(cmsD50_xyY(), curve.get()), cmsCloseProfile};
    const cmsCIExyY white{points[0], points[1], 1};
    const cmsCIExyYTRIPLE primaries{
        {points[2], points[3], 1}, {points[4], points[5], 1}, {points[6], points[7], 1}};
    const std::array curves{curve.get(), curve.get(), curve.get()};
    return {cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile};
}

/// Empty if it cannot be saved.
std::string saved(const Profile& profile, const std::string& name)
{
    const std::unique_ptr<cmsMLU, decltype(&cmsMLUfree)> text(cmsMLUalloc(nullptr, 1), cmsMLUfree);
    cmsMLUsetASCII(text.get(), "en", "US", name.c_str());
    cmsWriteTag(profile.get(), cmsSigProfileDescriptionTag, text.get());
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::string bytes(size, '\0');
    if (!cmsSaveProfileToMem(profile.get(), bytes.data(), &size))
        return {};
    // The header's date would make each export differ from the last.
    constexpr std::string_view newYear2000("\x07\xd0\0\1\0\1\0\0\0\0\0\0", 12);
    return bytes.replace(24, newYear2000.size(), newYear2000);
}

} // namespace

std::string profileName(std::string_view profile)
{
    const Profile handle = opened(profile);
    std::array<wchar_t, 128> letters{};
    if (handle)
        cmsGetProfileInfo(handle.get(), cmsInfoDescription, "en", "US", letters.data(),
                          sizeof letters - sizeof(wchar_t));
    return toUtf8(letters.data());
}

ProfileSpace spaceOf(std::string_view profile)
{
    const Profile handle = opened(profile);
    if (!handle)
        return ProfileSpace::Unreadable;
    switch (cmsGetColorSpace(handle.get())) {
    case cmsSigGrayData:
        return ProfileSpace::Grey;
    case cmsSigRgbData:
        return ProfileSpace::Rgb;
    case cmsSigCmykData:
        return ProfileSpace::Cmyk;
    default:
        return ProfileSpace::Other;
    }
}

bool isLikeSrgb(std::string_view profile)
{
    constexpr int steps = 6;
    const bool grey = spaceOf(profile) == ProfileSpace::Grey;
    std::vector<std::uint8_t> colours;
    for (int index = 0; index < steps * steps * steps; ++index) {
        // Pale colours: near black, rounding in a profile's primaries alone moves a channel by several
        // levels.
        for (const int step : {index, index / steps, index / steps / steps})
            colours.push_back(static_cast<std::uint8_t>(grey ? index : 55 + 40 * (step % steps)));
    }
    std::vector<std::uint8_t> converted = colours;
    const PixelFormat format{grey ? Channels::Grey : Channels::Rgb, Depth::Eight};
    const Size size{static_cast<int>(colours.size()) / format.channelCount(), 1};
    if (!convertToSrgb({reinterpret_cast<std::byte*>(converted.data()), size, format, colours.size()},
                       profile))
        return profile.empty();
    return std::ranges::equal(colours, converted,
                              [](int first, int second) { return std::abs(first - second) <= 1; });
}

bool convertToSrgb(const MutableView& pixels, std::string_view profile)
{
    const PixelFormat format = pixels.format;
    const bool grey = format.colourCount() == 1;
    const Profile from = opened(profile);
    if (!from)
        return false;
    const Profile to =
        created(grey ? ProfileSpace::Grey : ProfileSpace::Rgb, srgbChromaticities, std::nullopt);
    const auto layout = static_cast<cmsUInt32Number>(
        COLORSPACE_SH(grey ? PT_GRAY : PT_RGB) | CHANNELS_SH(format.colourCount()) |
        EXTRA_SH(format.hasAlpha() ? 1 : 0) | BYTES_SH(format.bytesPerSample()));
    // Without its cache a transform may serve several threads. Optimised, a 16-bit one goes through a coarse
    // table.
    const cmsUInt32Number flags =
        cmsFLAGS_NOCACHE | (format.depth == Depth::Sixteen ? cmsFLAGS_NOOPTIMIZE : 0);
    const Transform transform(
        cmsCreateTransform(from.get(), layout, to.get(), layout, INTENT_PERCEPTUAL, flags),
        cmsDeleteTransform);
    if (!transform)
        return false;
    parallelRows(0, pixels.size.height, pixels.size.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            cmsDoTransform(transform.get(), pixels.row(y), pixels.row(y), pixels.size.width);
    });
    return true;
}

std::string describeColours(ProfileSpace space, const Chromaticities& points, std::optional<double> gamma,
                            const std::string& name)
{
    const bool plausible = std::ranges::all_of(points, [](double value) { return value > 0 && value < 1; }) &&
                           gamma.value_or(1) > 0.1 && gamma.value_or(1) < 10;
    const Profile profile = plausible ? created(space, points, gamma) : opened({});
    if (!profile)
        return {};
    const std::string bytes = saved(profile, name);
    return isLikeSrgb(bytes) ? "" : bytes;
}

std::string srgbProfileFor(ProfileSpace space)
{
    return saved(created(space, srgbChromaticities, std::nullopt), "sRGB");
}

} // namespace satin::io
