#pragma once

// ICC profiles, held as their bytes. Any thread may call.

#include "image/image.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace satin::io {

/// The profile's own description in UTF-8, such as `Display P3`. Empty if there is none.
std::string profileName(std::string_view profile);

enum class ProfileSpace { Unreadable, Grey, Rgb, Cmyk, Other };

ProfileSpace spaceOf(std::string_view profile);

/// Whether converting from the profile to sRGB would move a grid of test colours by an 8-bit level at most.
bool isLikeSrgb(std::string_view profile);

/// Converts pixels from `profile` to sRGB in place. Grey stays grey and alpha is left alone.
/// Gives false, and changes nothing, if the profile is empty or does not fit the pixels.
bool convertToSrgb(const MutableView& pixels, std::string_view profile);

/// The profile of what `convertToSrgb` gives for grey or for RGB pixels.
std::string srgbProfileFor(ProfileSpace space);

/// CIE x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

inline constexpr Chromaticities srgbChromaticities{0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06};

/// A profile for a file that describes its colours in numbers, or empty if they are sRGB's or make no sense.
/// `gamma` is the decoding exponent; without one, the curve is that of sRGB.
std::string describeColours(ProfileSpace space, const Chromaticities& points, std::optional<double> gamma,
                            const std::string& name);

} // namespace satin::io
