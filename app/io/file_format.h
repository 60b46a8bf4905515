#pragma once

// The kinds of image file, and what each can hold. Any thread may call.

#include "image/pixel_format.h"

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace satin::io {

enum class FileFormat { Png, Jpeg, Tiff, Webp, Avif, Jxl, Bmp, Pnm, Gif, Heic };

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

    bool lossy() const { return defaultQuality > 0; }
};

/// Every format that is read, in the order for a menu.
const std::vector<FormatTraits>& allFormats();

const FormatTraits& traitsOf(FileFormat format);

/// Whether this installation has an encoder.
bool canWrite(FileFormat format);

/// The formats that `canWrite`, in the order for a menu.
std::vector<FileFormat> writableFormats();

/// `format` itself if it is written, or else the nearest that is: PNG for GIF, JPEG for HEIC.
FileFormat nearestWritable(FileFormat format);

/// Takes `jpg`, `.JPEG` and the like.
std::optional<FileFormat> formatOfExtension(std::string_view extension);

/// Whether a result may have this extension.
bool isWrittenExtension(std::string_view extension);

/// The format that an extension asks for. Throws a Usage error that lists the choices, unless it is written.
FileFormat parseOutputFormat(std::string_view extension);

/// The format that a file's first bytes announce. Give it 64 or more.
std::optional<FileFormat> formatOfContent(std::string_view start);

/// The same for a file on disk; nothing if it is no regular file or cannot be read.
std::optional<FileFormat> formatOfFile(const std::filesystem::path& path);

/// Whether the extension is a camera maker's. Most such files look like a TIFF that holds a small preview.
bool isCameraRawName(const std::filesystem::path& path);

} // namespace satin::io
