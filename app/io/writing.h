#pragma once

// Saving images. These block; any number of threads may call.

#include "base/control.h"
#include "io/common/output_file.h"
#include "io/common/picture.h"
#include "io/file_format.h"

namespace satin::io {

struct WriteOptions {
    /// If absent, the path's extension picks it.
    std::optional<FileFormat> format;
    /// From 1 to 100, for lossy formats; their default if absent. At 100 WebP and JPEG XL are lossless.
    std::optional<int> quality;
    /// If absent, the image's own. A format that holds only 8 bits gets 8.
    std::optional<Depth> depth;
    /// Leaves out all metadata but the colour profile.
    bool strip = false;
    /// Whether an existing file may be replaced.
    bool overwrite = false;
};

/// Writes a whole file or nothing: after an error, a cancel or a kill, an older file is as it was.
/// The path `-` is standard output. Gives notes on what the format could not hold, or nothing when cancelled.
/// Throws a File error that names the file, or a Usage error for a format that is not written.
std::optional<Notes> writePicture(const std::filesystem::path& path, const View& pixels,
                                  const Metadata& metadata, const WriteOptions& options,
                                  const Control& control = {});

/// The same into a staged file, for the caller to commit with others.
std::optional<Notes> stagePicture(OutputFile& file, const View& pixels, const Metadata& metadata,
                                  const WriteOptions& options, const Control& control = {});

/// The format that `writePicture` would write. Throws the Usage error for one that is not written.
FileFormat formatFor(const std::filesystem::path& path, const WriteOptions& options);

/// Whether the extension names a written format that keeps 16-bit samples as they are.
bool holdsSixteenBitsExactly(const std::filesystem::path& path);

/// Throws the File error that `writePicture` would for a picture that is too large for the format.
void checkFormatHolds(const std::filesystem::path& path, FileFormat format, Size size);

/// What `writePicture` would drop or convert, for showing beforehand. It looks at no pixel, so it counts
/// any alpha channel as transparency.
Notes foreseeLosses(PixelFormat pixels, const Metadata& metadata, FileFormat format,
                    const WriteOptions& options);

/// Whether the file would hold an approximation of the samples that it is given.
bool isLossy(FileFormat format, const WriteOptions& options);

/// Roughly the bytes that `writePicture` needs beside the pixels; 0 for an encoder that needs few.
std::uint64_t encoderMemory(FileFormat format, Size size, const WriteOptions& options);

/// These read what a person typed, such as `90%`, `16-bit` and `2048px`, and throw a Usage error that says
/// what is allowed.
int parseQuality(std::string_view text);
Depth parseDepth(std::string_view text);
int parseLongerSide(std::string_view text);

} // namespace satin::io
