#include "sidecars/sidecar_places.h"

#include "base/hash.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "storage/output_file.h"

namespace satin {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".satin";

} // namespace

fs::path sidecarOf(const fs::path& picture)
{
    return fs::path(picture).concat(extension);
}

bool hasSidecarName(const fs::path& file)
{
    return file.extension() == extension;
}

DataFolder::DataFolder() : DataFolder(platform::userFolder(platform::UserFolder::Data) / "edits") {}

DataFolder::DataFolder(const fs::path& root) : m_root(identityOf(root)) {}

bool DataFolder::holds(const fs::path& sidecar) const
{
    return sidecar.string().starts_with((m_root / "").string());
}

fs::path DataFolder::mirrorOf(const fs::path& folder) const
{
    return m_root / platform::unrooted(identityOf(folder.empty() ? "." : folder));
}

fs::path DataFolder::sidecarOf(const fs::path& picture) const
{
    // This leaves room for the extension and a number, within the 255 bytes of a name.
    constexpr std::size_t longestName = 240;
    const std::string name = picture.filename().string();
    return satin::sidecarOf(mirrorOf(picture.parent_path()) /
                            (name.size() > longestName ? hashOf(name) : name));
}

fs::path DataFolder::namesakeOf(const fs::path& sidecar) const
{
    return fs::path(holds(sidecar) ? platform::rooted(sidecar.lexically_relative(m_root)) : sidecar)
        .replace_extension();
}

} // namespace satin
