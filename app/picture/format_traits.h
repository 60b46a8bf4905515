#pragma once

// The kinds of image file, and what each can hold. Any thread may call.

#include <string_view>
#include <vector>

namespace satin {

/// A DNG that is read counts as `Raw`.
enum class FileFormat { Png, Jpeg, Tiff, Webp, Avif, Jxl, Bmp, Pnm, Fits, Gif, Heic, Raw, Dng };

struct FormatTraits {
    FileFormat format;
    /// Such as `JPEG XL`.
    std::string_view name;
    std::string_view mimeType;
    /// Lower case, without the dot, the usual one first.
    std::vector<std::string_view> extensions;

    // The rest describes files as Satin writes them.

    /// In pixels; 0 for a format that is only read.
    int largestSide = 0;
    /// From 1 to 100; 0 for a format that is always lossless and takes no quality.
    int defaultQuality = 0;
    bool holdsSixteenBits = false;
    bool holdsAlpha = false;
    bool holdsProfile = false;
    bool holdsExifAndXmp = false;
    bool holdsIptc = false;
    /// Several pages, and samples of any type.
    bool holdsMeasuredData = false;

    bool lossy() const { return defaultQuality > 0; }
};

/// Every format that is read, in the order for a menu.
const std::vector<FormatTraits>& allFileFormats();

const FormatTraits& traitsOf(FileFormat format);

} // namespace satin
