#include "files/picture_file.h"

#include "base/disk_cache.h"
#include "files/open_file.h"
#include "platform/file_key.h"

#include <sstream>

namespace satin {

PictureFile identifyPicture(const std::filesystem::path& path)
{
    PictureFile file{.path = path, .key = platform::fileKey(path)};
    auto& [size, orientation, content] = file.identity;
    const std::string cacheKey = platform::cacheKey(path);
    const DiskCache cache(cacheKey.empty() ? "" : DiskCache::subfolder(DiskCache::userFolder(), "pictures"));
    if (std::istringstream known(cache.load(cacheKey).value_or(""));
        known >> size.width >> size.height >> orientation >> content)
        return file;

    file.identity = OpenFile(path, OpenFile::Purpose::Probe).identity();
    cache.store(cacheKey, std::to_string(size.width) + ' ' + std::to_string(size.height) + ' ' +
                              std::to_string(orientation) + ' ' + content);
    return file;
}

bool isAtItsPath(const PictureFile& picture)
try {
    return platform::fileKey(picture.path) == picture.key ||
           identifyPicture(picture.path).identity.content == picture.identity.content;
} catch (const Error&) {
    return false;
}

} // namespace satin
