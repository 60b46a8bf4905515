#pragma once

// ImageMagick and ExifTool make the files that Satin must read, and judge the files that it writes.

#include "app/support/process.h"
#include "image/image.h"

#include <array>
#include <filesystem>
#include <map>

namespace satin::test {

/// ImageMagick's names for EXIF's codes 1 to 8.
inline constexpr std::array orientationNames{"TopLeft", "TopRight", "BottomRight", "BottomLeft",
                                             "LeftTop", "RightTop", "RightBottom", "LeftBottom"};

/// Saves pixels in the format of the path's extension. `options` are ImageMagick's, with spaces between them.
/// A `coder` such as `BMP2:` picks a variant of the format.
void magickWrite(const View& pixels, std::string_view options, const std::filesystem::path& path,
                 const std::string& coder = {});

/// The first frame, upright, in the given format.
Image magickRead(const std::filesystem::path& path, PixelFormat format, const Words& options = {});

/// Applies assignments such as `-Artist=Ada` in place.
void exiftoolWrite(const std::filesystem::path& path, const Words& assignments);

/// Every tag by family and name, such as `EXIF:Artist`. Warnings come as `ExifTool:Warning`.
std::map<std::string, std::string> exiftoolRead(const std::filesystem::path& path);

std::string srgbProfile();
/// As sRGB in the darker half, and lighter above it, so that no format's codes can describe it.
std::string bentProfile();
/// Profiles that are far from sRGB.
std::string wideProfile();
std::string linearGreyProfile();

} // namespace satin::test
