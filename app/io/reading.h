#pragma once

// Opening image files, by content and whatever their names. These block; any number of threads may call.
// They throw a File error whose message starts with the file's name and gives the cause, or a Memory error.
// Progress may be reported from a decoder's own thread.

#include "base/control.h"
#include "io/common/picture.h"
#include "io/file_format.h"

#include <filesystem>

namespace satin::io {

class OpenFile;

/// Gives nothing when cancelled. The path `-` is standard input.
std::optional<Picture> readPicture(const std::filesystem::path& path, const Control& control = {});

/// The same for a file's bytes, as from the clipboard. `name` stands for them in messages.
std::optional<Picture> decodePicture(std::string_view bytes, const std::string& name,
                                     const Control& control = {});

/// What `readPicture` would give, as far as the header tells.
struct PictureInfo {
    FileFormat format = FileFormat::Png;
    Size size;
    PixelFormat pixelFormat;
    /// Roughly the memory that decoding takes beside the pixels.
    std::uint64_t decoderBytes = 0;
    bool hasExif = false;

    std::uint64_t pixelBytes() const
    {
        return static_cast<std::uint64_t>(size.area()) * pixelFormat.bytesPerPixel();
    }
};

PictureInfo probePicture(const std::filesystem::path& path);

/// `readPicture` in two steps, for a caller that must know the size before it spends the memory.
class PictureReader {
public:
    explicit PictureReader(const std::filesystem::path& path);
    ~PictureReader();

    PictureInfo info() const;
    /// Call it once.
    std::optional<Picture> read(const Control& control = {});

private:
    std::unique_ptr<OpenFile> m_file;
};

/// How messages name an input: its path, or `standard input`.
std::string inputName(const std::filesystem::path& path);

/// An upright 8-bit sRGB or grey copy, perhaps with alpha, that fits a square of `side` pixels. Much quicker
/// than `readPicture` for a JPEG. Gives nothing when cancelled. Copy the pixels out if you keep many.
///
/// Its memory is bounded. A file whose decoder would have to hold a huge image gets a Memory error instead.
std::optional<Image> readThumbnail(const std::filesystem::path& path, int side, const Control& control = {});

} // namespace satin::io
