#pragma once

// ICC profiles, held as their bytes. Any thread may call.

#include "image/image.h"

#include <string>
#include <string_view>

namespace satin::io {

/// The profile's own description in UTF-8, such as `Display P3`. Empty if there is none.
std::string profileName(std::string_view profile);

enum class ProfileSpace { Unreadable, Grey, Rgb, Cmyk, Other };

ProfileSpace spaceOf(std::string_view profile);

/// Whether converting from the profile to sRGB would move no colour by more than an 8-bit level.
bool isLikeSrgb(std::string_view profile);

/// Converts pixels from `profile` to sRGB in place. Grey stays grey and alpha is left alone.
/// Gives false, and changes nothing, if the profile is empty or does not fit the pixels.
bool convertToSrgb(const MutableView& pixels, std::string_view profile);

} // namespace satin::io
