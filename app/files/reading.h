#pragma once

// Opening image files, by content and whatever their names. These block; any number of threads may call.
// They throw a File error whose message starts with the file's name and gives the cause, or a Memory error.
// Progress may be reported from a decoder's own thread.

#include "base/control.h"
#include "files/file_format.h"
#include "files/picture_file.h"
#include "files/picture_info.h"
#include "picture/picture.h"
#include "picture/value_range.h"
#include "storage/file_bytes.h"

#include <filesystem>
#include <mutex>

namespace satin {

class OpenFile;

/// The first page. Gives nothing when cancelled. The path `-` is standard input.
std::optional<Picture> readPicture(const std::filesystem::path& path, const Control& control = {});

/// The same for a file's bytes, as from the clipboard. `name` stands for them in messages.
std::optional<Picture> decodePicture(std::string_view bytes, const std::string& name,
                                     const Control& control = {});

PictureInfo probePicture(const std::filesystem::path& path);

struct ReadRequest {
    /// Counted from 0.
    int page = 0;
    /// For a raw file: how to develop it, and whether to keep `Picture::light` too.
    Development development;
    bool keepsLight = false;
};

/// `readPicture` in two steps, for a caller that must know the size before it spends the memory, or that
/// wants other pages. Several threads may share one, and then take turns.
class PictureReader {
public:
    /// A stated range holds for every page. Without one, it is found where the data needs it.
    explicit PictureReader(const std::filesystem::path& path, const Interpretation& interpretation = {});
    ~PictureReader();

    /// Of the first page.
    const PictureInfo& info() const { return m_info; }
    /// As `identifyPicture`, but of the very bytes that this reads.
    PictureFile file();
    /// Upright.
    std::vector<Size> pageSizes();
    /// Call one of these once, unless the file has several pages. The first leaves all the stages to the
    /// caller.
    std::optional<Picture> decode(const Control& control = {}, int page = 0);
    std::optional<Picture> read(const Control& control = {}, const ReadRequest& request = {});

private:
    std::mutex m_mutex;
    /// Its content is filled in when it is asked for.
    PictureFile m_source;
    std::unique_ptr<OpenFile> m_file;
    PictureInfo m_info;
};

/// The note for a caller that reads no other page.
Message firstPageNote(int pageCount);

/// An upright 8-bit sRGB or grey copy, perhaps with alpha, that fits a square of `side` pixels. Much quicker
/// than `readPicture` for a JPEG. Gives nothing when cancelled. Copy the pixels out if you keep many.
///
/// Its memory is bounded. A file whose decoder would have to hold a huge image gets a Memory error instead.
std::optional<Image> readThumbnail(const std::filesystem::path& path, int side, const Control& control = {});

} // namespace satin
