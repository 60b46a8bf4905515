#pragma once

// ICC profiles, held as their bytes. They are Satin's one model of colour: whatever else a file says about
// its colours becomes a profile when it is read. Any thread may call.

#include "colour/colour_codes.h"
#include "image/image.h"

#include <optional>
#include <string>
#include <string_view>

namespace satin {

/// The profile's own description in UTF-8, such as `Display P3`. Empty if there is none.
std::string profileName(std::string_view profile);

enum class ProfileSpace { Unreadable, Grey, Rgb, Cmyk, Other };

ProfileSpace spaceOf(std::string_view profile);

constexpr ProfileSpace profileSpaceFor(PixelFormat pixels)
{
    return pixels.colourCount() == 1 ? ProfileSpace::Grey : ProfileSpace::Rgb;
}

/// Whether converting from the profile to sRGB would move a grid of test colours by an 8-bit level at most.
bool isLikeSrgb(std::string_view profile);

/// Converts pixels from `profile` to sRGB in place. Grey stays grey and alpha is left alone.
/// Gives false, and changes nothing, if the profile is empty or does not fit the pixels.
bool convertToSrgb(const MutableView& pixels, std::string_view profile);

/// The profile of what `convertToSrgb` gives for grey or for RGB pixels.
std::string srgbProfileFor(ProfileSpace space);

/// A profile for a file that describes its colours in numbers, or empty if they are sRGB's or make no sense.
/// `gamma` is the decoding exponent; without one, the curve is that of sRGB.
std::string describeColours(ProfileSpace space, const Chromaticities& points, std::optional<double> gamma,
                            const std::string& name);

/// Programs write 2.2 when they mean sRGB, and 0 when they mean nothing.
std::optional<double> gammaUnlessUsual(double gamma);

/// The profile for a file that names its colours by codes, and perhaps has a profile of its `own` too. The
/// codes win, unless the two agree. A new profile holds the codes, and for HDR its curves are tone-mapped.
std::string profileOfCodes(ProfileSpace space, ColourCodes codes, const std::string& own = {});

/// The codes that a profile holds, as ICC version 4.4 allows.
std::optional<ColourCodes> codesOf(std::string_view profile);
/// The same, but only those of PQ and HLG over the full range, which every format for HDR can state.
std::optional<ColourCodes> hdrCodesOf(std::string_view profile);

std::string adobeRgbProfile();

} // namespace satin
