#pragma once

#include "image/pixel_format.h"
#include "picture/picture_metadata.h"

#include <optional>

namespace satin {

/// How a picture is saved.
struct WriteOptions {
    /// If absent, the path's extension picks it.
    std::optional<FileFormat> format;
    /// From 1 to 100, for lossy formats; their default if absent, or lossless for the format of a lossless
    /// original. At 100 WebP and JPEG XL are lossless.
    std::optional<int> quality;
    /// If absent, the image's own. A format that holds only 8 bits gets 8.
    std::optional<Depth> depth;
    /// Leaves out all metadata but the colour profile.
    bool strip = false;
    /// Whether an existing file may be replaced.
    bool overwrite = false;
    /// Whether a result of the original's format is compressed like it, whatever the `quality`: with a JPEG's
    /// own tables, without loss, or with one bit a pixel.
    bool codesAsOriginal = false;

    /// Throws a Usage error for a quality out of range.
    void validate() const;
};

/// The options with a quality of 100, if they keep this original lossless. Otherwise they stay as they are.
WriteOptions settledFor(const Coding& original, FileFormat format, WriteOptions options);

/// Whether `WriteOptions::codesAsOriginal` would make a difference.
bool canCodeAsOriginal(const Coding& original, FileFormat format);

/// Whether the file would hold an approximation of the samples that it is given.
bool isLossy(FileFormat format, const WriteOptions& options);

/// These read what a person typed, such as `90%`, `16-bit` and `2048px`, and throw a Usage error that says
/// what is allowed.
int parseQuality(std::string_view text);
Depth parseDepth(std::string_view text);
int parseLongerSide(std::string_view text);

} // namespace satin
