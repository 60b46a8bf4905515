#pragma once

#include "picture/picture_identity.h"

#include <filesystem>

namespace satin {

/// A picture, and the file that held it when it was read.
struct PictureFile {
    /// Empty for pixels that came from no file.
    std::filesystem::path path;
    PictureIdentity identity;
    /// The `platform::fileKey` from before the reading.
    std::string key;
};

/// Reads as little as it can, and caches what it finds. The size is that of the first page. It blocks, and
/// throws what `probePicture` would. Any thread may call.
PictureFile identifyPicture(const std::filesystem::path& path);

/// Whether its path still leads to this picture, perhaps with other metadata. It blocks.
bool isAtItsPath(const PictureFile& picture);

} // namespace satin
