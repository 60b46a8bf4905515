#include "io/listing.h"

#include "base/error.h"
#include "base/folder_entries.h"
#include "base/system_message.h"
#include "base/text.h"
#include "io/common/output_file.h"
#include "io/edit_store.h"
#include "io/file_format.h"
#include "io/reading.h"
#include "platform/natural_order.h"

#include <algorithm>

namespace satin::io {
namespace {

namespace fs = std::filesystem;

bool isImage(const fs::path& path)
{
    return formatOfExtension(path.extension().string()) ||
           (!isCameraRawName(path) && !hasSidecarName(path) && formatOfFile(path));
}

/// Case is ignored and digits count as numbers, whatever the locale.
bool comesBefore(const fs::path& first, const fs::path& second)
{
    const int order = platform::compareNaturally(lowered(first.native()), lowered(second.native()));
    return order != 0 ? order < 0 : first < second;
}

std::error_code collect(const fs::path& folder, bool recursive, std::vector<fs::path>& images)
{
    std::vector<fs::path> files;
    std::vector<fs::path> folders;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code ignored;
        if (entry->path().filename().native().starts_with('.'))
            continue;
        if (entry->is_directory(ignored)) {
            if (recursive && !entry->is_symlink(ignored))
                folders.push_back(entry->path());
        } else if (!entry->is_other(ignored) && isImage(entry->path())) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files, comesBefore);
    std::ranges::sort(folders, comesBefore);
    images.insert(images.end(), files.begin(), files.end());
    for (const fs::path& inner : folders) {
        if (collect(inner, recursive, images))
            images.push_back(inner);
    }
    return error;
}

} // namespace

bool isFolder(const fs::path& path)
{
    std::error_code ignored;
    return path != "-" && fs::is_directory(path, ignored);
}

std::vector<fs::path> listImages(const fs::path& folder, bool recursive)
{
    std::vector<fs::path> images;
    if (const std::error_code error = collect(folder, recursive, images))
        throw Error(Error::Kind::File,
                    about(folder.string(), Message("folder-unreadable", "the folder cannot be read: %1",
                                                   systemMessage(error))));
    return images;
}

bool isMaskOrDetailLayer(const fs::path& file)
try {
    constexpr std::string_view detailEnding = "-detail";
    const std::string stem = file.stem();
    const bool isNamedAsMask = stem.ends_with("-mask") ||
                               stem.substr(0, stem.find_last_not_of("0123456789") + 1).ends_with("-mask-");
    if (!isNamedAsMask && !stem.ends_with(detailEnding))
        return false;
    // A photograph may be called dress-detail.tif too, so the contents must agree.
    const PictureInfo info = probePicture(file);
    if (info.pixelFormat.depth != Depth::Sixteen || info.hasExif)
        return false;
    if (isNamedAsMask)
        return info.pixelFormat.channels == Channels::Grey;
    const fs::path result = file.parent_path() / stem.substr(0, stem.size() - detailEnding.size());
    for (const FormatTraits& format : allFormats()) {
        for (const std::string_view extension : format.extensions) {
            const fs::path sibling = fs::path(result).concat(".").concat(extension);
            if (isNameTaken(sibling) && probePicture(sibling).size == info.size)
                return true;
        }
    }
    return false;
} catch (const Error&) {
    return false;
}

void refuseEmptyFolder(const fs::path& folder, bool recursive)
{
    const std::vector<fs::path> entries = entriesOf(folder);
    Message message =
        std::ranges::any_of(entries, isCameraRawName)
            ? Message("folder-only-raw",
                      "the folder holds no images but camera raw files, which have to be developed first")
            : Message("folder-no-images", "the folder holds no images");
    if (!recursive && std::ranges::any_of(entries, isFolder))
        message = Message("folder-not-searched", "%1 (folders inside it were not searched)", message);
    throw Error(Error::Kind::File, about(folder.string(), message));
}

} // namespace satin::io
