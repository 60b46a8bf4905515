#pragma once

// Telling a file's format by its name or its content, and which formats can be written. Any thread may call.

#include "image/pixel_format.h"
#include "picture/format_traits.h"

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace satin {

/// Whether this installation has an encoder.
bool canWrite(FileFormat format);

/// The formats that `canWrite`, in the order for a menu.
std::vector<FileFormat> writableFormats();

/// `format` itself if it is written, or else the nearest that is: TIFF for raw, PNG for GIF, and JPEG for
/// HEIC. A HEIC with alpha becomes a PNG, as does one of over 8 bits that has no gain map.
FileFormat nearestWritable(FileFormat format, PixelFormat pixels, bool hasGainMap);

/// Takes `jpg`, `.JPEG` and the like.
std::optional<FileFormat> formatOfExtension(std::string_view extension);
/// The same for a result.
std::optional<FileFormat> writtenFormatOf(std::string_view extension);

/// Whether a result may have this extension.
bool isWrittenExtension(std::string_view extension);

/// The format that an extension asks for. Throws a Usage error that lists the choices, unless it is written.
FileFormat parseOutputFormat(std::string_view extension);

/// The format that a file's first bytes announce. Give it a kilobyte or more.
std::optional<FileFormat> formatOfContent(std::string_view start);

/// The same for a file on disk; nothing if it is no regular file or cannot be read.
std::optional<FileFormat> formatOfFile(const std::filesystem::path& path);

/// A file's name without its extension, such as `.jpg` or `.ome.tif`. What follows the dot in `scan.001`
/// stays.
std::string bareNameOf(const std::filesystem::path& file);

/// Whether the extension is a camera maker's. Most such files look like a TIFF that holds a small preview.
bool isCameraRawName(const std::filesystem::path& path);

} // namespace satin
