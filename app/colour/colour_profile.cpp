#include "colour/colour_profile.h"

#include "base/parallel.h"
#include "colour/lcms_handles.h"
#include "storage/unicode.h"

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

using namespace lcms;

/// The `cicp` tag, as its bytes. Little CMS 2.14 and 2.16 put its codes four bytes later than the
/// specification does, where no other program finds them.
using CodesTag = std::array<std::uint8_t, 12>;
constexpr std::size_t primariesByte = 8;
constexpr std::size_t transferByte = 9;
constexpr std::size_t fullRangeByte = 11;

/// Without a `gamma`, that of sRGB.
Curve curveOf(std::optional<double> gamma)
{
    constexpr std::array srgbCurve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    return {gamma ? cmsBuildGamma(nullptr, *gamma)
                  : cmsBuildParametricToneCurve(nullptr, 4, srgbCurve.data()),
            cmsFreeToneCurve};
}

Curve curveOf(ColourCodes codes)
{
    if (codes.lightOf(0.5) == ColourCodes().lightOf(0.5))
        return curveOf(std::nullopt);
    if (codes.isFullRange && !codes.isHdr())
        return curveOf(-std::log2(codes.lightOf(0.5)));
    std::array<std::uint16_t, 1024> lights{};
    for (std::size_t index = 0; index < lights.size(); ++index)
        lights.at(index) = static_cast<std::uint16_t>(
            std::lround(65'535 * codes.shownLightOf(static_cast<double>(index) / (lights.size() - 1))));
    return {cmsBuildTabulatedToneCurve16(nullptr, lights.size(), lights.data()), cmsFreeToneCurve};
}

Profile created(ProfileSpace space, const Chromaticities& points, const Curve& curve)
{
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

Profile srgbFor(PixelFormat format)
{
    return created(profileSpaceFor(format), srgbChromaticities, curveOf(std::nullopt));
}

bool convert(const MutableView& pixels, const Profile& from, const Profile& to)
{
    const PixelFormat format = pixels.format;
    const bool grey = format.colourCount() == 1;
    if (!from || !to)
        return false;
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

/// Whether a grid of test colours differs by an 8-bit level at most. An empty `other` is sRGB.
bool looksAlike(std::string_view profile, std::string_view other)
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
    const Profile to = other.empty() ? srgbFor(format) : opened(other);
    return convert({reinterpret_cast<std::byte*>(converted.data()), size, format, colours.size()},
                   opened(profile), to) &&
           std::ranges::equal(colours, converted,
                              [](int first, int second) { return std::abs(first - second) <= 1; });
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
    return profile.empty() || looksAlike(profile, {});
}

bool convertToSrgb(const MutableView& pixels, std::string_view profile)
{
    return convert(pixels, opened(profile), srgbFor(pixels.format));
}

std::string describeColours(ProfileSpace space, const Chromaticities& points, std::optional<double> gamma,
                            const std::string& name)
{
    const bool plausible = std::ranges::all_of(points, [](double value) { return value > 0 && value < 1; }) &&
                           gamma.value_or(1) > 0.1 && gamma.value_or(1) < 10;
    const Profile profile = plausible ? created(space, points, curveOf(gamma)) : opened({});
    if (!profile)
        return {};
    const std::string bytes = saved(profile, name);
    return isLikeSrgb(bytes) ? "" : bytes;
}

std::optional<double> gammaUnlessUsual(double gamma)
{
    return gamma == 0 || std::abs(gamma - 2.2) < 0.05 ? std::nullopt : std::optional(gamma);
}

std::string profileOfCodes(ProfileSpace space, ColourCodes codes, const std::string& own)
{
    if (codesOf(own) == codes)
        return own;
    const Profile profile = created(space, codes.chromaticities(), curveOf(codes));
    CodesTag tag{'c', 'i', 'c', 'p'};
    tag[primariesByte] = static_cast<std::uint8_t>(codes.primaries);
    tag[transferByte] = static_cast<std::uint8_t>(codes.transfer);
    tag[fullRangeByte] = codes.isFullRange ? 1 : 0;
    cmsWriteRawTag(profile.get(), cmsSigcicpTag, tag.data(), tag.size());
    const std::string bytes = saved(profile, codes.name());
    if (!codes.isHdr() && looksAlike(own, bytes))
        return own;
    return isLikeSrgb(bytes) ? "" : bytes;
}

std::optional<ColourCodes> codesOf(std::string_view profile)
{
    const Profile handle = opened(profile);
    CodesTag tag{};
    if (!handle || cmsReadRawTag(handle.get(), cmsSigcicpTag, nullptr, 0) != tag.size() ||
        cmsReadRawTag(handle.get(), cmsSigcicpTag, tag.data(), tag.size()) != tag.size())
        return std::nullopt;
    return ColourCodes{tag[primariesByte], tag[transferByte], tag[fullRangeByte] != 0};
}

std::optional<ColourCodes> hdrCodesOf(std::string_view profile)
{
    const std::optional<ColourCodes> codes = codesOf(profile);
    return codes && codes->isHdr() && codes->isFullRange ? codes : std::nullopt;
}

std::string adobeRgbProfile()
{
    return describeColours(ProfileSpace::Rgb, {0.3127, 0.3290, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06},
                           563.0 / 256, "Compatible with Adobe RGB (1998)");
}

std::string srgbProfileFor(ProfileSpace space)
{
    return saved(created(space, srgbChromaticities, curveOf(std::nullopt)), "sRGB");
}

} // namespace satin
