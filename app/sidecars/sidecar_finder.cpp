#include "sidecars/sidecar_finder.h"

#include "base/folder_entries.h"
#include "base/hash.h"
#include "base/text.h"
#include "files/file_format.h"
#include "platform/file_key.h"
#include "sidecars/fitted_edit.h"
#include "storage/moved_file.h"
#include "storage/output_file.h"
#include <fstream>

namespace satin {
namespace {

namespace fs = std::filesystem;

bool isNewer(const SidecarFile& first, const SidecarFile& second)
{
    std::error_code ignored;
    return fs::last_write_time(first.path, ignored) > fs::last_write_time(second.path, ignored);
}

/// Its content is empty if it cannot be read.
PictureFile identifyIfReadable(const fs::path& path)
try {
    return identifyPicture(path);
} catch (const Error&) {
    return {path};
}

/// From the first lines alone, where Satin writes it: masks make the rest long.
std::string contentNamedIn(const fs::path& sidecar)
{
    constexpr std::string_view key = R"("content": ")";
    std::string start(512, '\0');
    if (!platform::fileKey(sidecar).empty())
        std::ifstream(sidecar, std::ios::binary).read(start.data(), std::ssize(start));
    const std::size_t place = start.find(key);
    start.erase(0, place == std::string::npos ? place : place + key.size());
    return start.substr(0, start.find('"'));
}

/// Whether the sidecar in the data folder counts, and not the one beside the picture.
bool hides(const SidecarFile& kept, const SidecarFile& beside, const PictureFile& picture)
{
    const bool fits =
        !kept.label.picture || !kept.content().empty() || hasPageOfSize(picture, kept.label.picture->size);
    const bool isLater = kept.label.hides ? kept.label.hides == beside.hash : !isNewer(beside, kept);
    return (fits && isLater) || !isUsableFor(picture, beside.path);
}

} // namespace

/// A picture that is read no sooner than it must be.
class SidecarFinder::Wanted {
public:
    explicit Wanted(const fs::path& path) : m_file{.path = path, .key = platform::fileKey(path)} {}
    explicit Wanted(PictureFile file) : m_file(std::move(file)), m_isRead(true) {}

    const fs::path& path() const { return m_file.path; }
    const std::string& key() const { return m_file.key; }
    const PictureFile& file()
    {
        if (!std::exchange(m_isRead, true) && !key().empty())
            m_file = identifyIfReadable(path());
        return m_file;
    }
    bool isRead() const { return m_isRead; }
    const std::string& content() { return file().identity.content; }

private:
    PictureFile m_file;
    bool m_isRead = false;
};

SidecarFinder::SidecarFinder(DataFolder data)
    : m_data(std::move(data)), m_trails(DiskCache::subfolder(DiskCache::userFolder(), "sidecars"))
{
}

std::vector<SidecarFile> SidecarFinder::find(const fs::path& picture) const
{
    Wanted wanted(picture);
    return find(wanted);
}

std::vector<SidecarFile> SidecarFinder::find(const PictureFile& picture) const
{
    Wanted wanted(picture);
    return find(wanted);
}

std::vector<SidecarFile> SidecarFinder::find(Wanted& picture) const
{
    std::vector<SidecarFile> found = namedAfter(picture);
    if (picture.key().empty())
        return found;
    // What was last saved for this very file comes before any sidecar that merely has its content.
    std::optional<SidecarFile> stray;
    if (const fs::path trail = m_trails.load(picture.key()).value_or("");
        !trail.empty() && std::ranges::count(found, trail, &SidecarFile::path) == 0)
        stray = strayAt(trail, picture);
    if (!stray && (found.empty() || m_trails.load(found.front().hash)))
        stray = strayFor(picture);
    if (stray)
        found.insert(found.empty() || isNewer(*stray, found.front()) ? found.begin() : found.end(), *stray);
    return found;
}

std::vector<SidecarFile> SidecarFinder::namedAfter(Wanted& picture) const
{
    std::vector<SidecarFile> found;
    for (const fs::path& path : {m_data.sidecarOf(picture.path()), sidecarOf(picture.path())}) {
        // A picture that cannot be read keeps its sidecar, so that it fails by name and is not passed over.
        if (const std::optional<SidecarFile> sidecar = at(path);
            sidecar && (sidecar->content().empty() || picture.content().empty() ||
                        sidecar->content() == picture.content()))
            found.push_back(*sidecar);
    }
    if (found.size() == 2 && !hides(found[0], found[1], picture.file()))
        std::swap(found[0], found[1]);
    return found;
}

/// The newest in the picture's folder, or in the one above.
std::optional<SidecarFile> SidecarFinder::strayFor(Wanted& picture) const
{
    const fs::path own = identityOf(picture.path().has_parent_path() ? picture.path().parent_path() : ".");
    std::optional<SidecarFile> newest;
    for (const fs::path& folder : {own, own.parent_path()}) {
        for (const fs::path& place : {folder, m_data.mirrorOf(folder)}) {
            for (const fs::path& candidate : candidatesIn(place, picture)) {
                const std::optional<SidecarFile> stray = strayAt(candidate, picture);
                if (!stray || (newest && !isNewer(*stray, *newest)))
                    continue;
                // A copy of a picture must not take the edit from the renamed original.
                const std::string key = m_trails.load(stray->path.string()).value_or(picture.key());
                if (key == picture.key() || whereIs(m_data.namesakeOf(stray->path), key).empty())
                    newest = stray;
            }
        }
    }
    return newest;
}

std::optional<SidecarFile> SidecarFinder::strayAt(const fs::path& sidecar, Wanted& picture) const
{
    std::optional<SidecarFile> found = at(sidecar);
    return found && isStray(*found) && found->content() == picture.content() ? found : std::nullopt;
}

bool SidecarFinder::isStray(const SidecarFile& sidecar) const
{
    if (sidecar.content().empty())
        return false;
    const fs::path namesake = m_data.namesakeOf(sidecar.path);
    if (platform::fileKey(namesake).empty())
        return true;
    // One that cannot be read may be halfway through being copied.
    const std::string content = identifyIfReadable(namesake).identity.content;
    return !content.empty() && content != sidecar.content();
}

std::vector<fs::path> SidecarFinder::candidatesIn(const fs::path& folder, Wanted& picture) const
{
    std::unique_lock lock(m_mutex);
    // Most folders have no strays, and then their unedited pictures need not be read.
    if (!picture.isRead() && !indexOf(folder, lock).hasStrays) {
        const auto sidecars = indexOf(folder, lock).sidecars;
        lock.unlock();
        const bool hasStrays = std::ranges::any_of(sidecars, [this](const auto& entry) {
            return isStray({entry.second, {PictureIdentity{.content = entry.first}}});
        });
        lock.lock();
        indexOf(folder, lock).hasStrays = hasStrays;
    }
    if (indexOf(folder, lock).hasStrays == false && !picture.isRead())
        return {};
    lock.unlock();
    const std::string& content = picture.content();
    lock.lock();
    std::vector<fs::path> candidates;
    for (auto [entry, end] = indexOf(folder, lock).sidecars.equal_range(content); entry != end; ++entry)
        candidates.push_back(entry->second);
    return candidates;
}

/// It lets go of the lock while it reads the folder.
SidecarFinder::Index& SidecarFinder::indexOf(const fs::path& folder, std::unique_lock<std::mutex>& lock) const
{
    if (m_indexes.contains(folder))
        return m_indexes.at(folder);
    lock.unlock();
    Index index;
    for (const fs::path& path : entriesOf(folder)) {
        // Under any other name it is a recipe or a backup that somebody has made.
        if (hasSidecarName(path) && formatOfExtension(path.stem().extension().string()))
            index.sidecars.emplace(contentNamedIn(path), path);
    }
    index.sidecars.erase("");
    lock.lock();
    return m_indexes[folder] = std::move(index);
}

bool SidecarFinder::mayHaveSidecar(const fs::path& picture) const
{
    return isNameTaken(sidecarOf(picture)) || isNameTaken(m_data.sidecarOf(picture)) ||
           isNameTaken(m_trails.load(platform::fileKey(picture)).value_or(""));
}

std::optional<SidecarFile> SidecarFinder::at(const fs::path& sidecar) const
{
    if (!isNameTaken(sidecar))
        return std::nullopt;
    // That is how version 2 marks a reset.
    if (std::error_code ignored; m_data.holds(sidecar) && fs::file_size(sidecar, ignored) == 0)
        return SidecarFile{sidecar, {.isReset = true}};
    const std::string key = platform::cacheKey(sidecar);
    std::unique_lock lock(m_mutex);
    if (const auto known = m_hashes.find(key); known != m_hashes.end())
        return SidecarFile{sidecar, m_labels.at(known->second), known->second};

    lock.unlock();
    const std::string text = platform::fileKey(sidecar).empty() ? "" : fileText(sidecar);
    const std::string hash = hashOf(text);
    lock.lock();
    if (!m_labels.contains(hash)) {
        lock.unlock();
        const SidecarLabel label = parseLabel(text);
        lock.lock();
        m_labels.emplace(hash, label);
    }
    if (!key.empty())
        m_hashes.emplace(key, hash);
    return SidecarFile{sidecar, m_labels.at(hash), hash};
}

void SidecarFinder::refresh() const
{
    const std::scoped_lock lock(m_mutex);
    m_indexes.clear();
}

void SidecarFinder::noteWritten(const PictureFile& picture, const fs::path& sidecar) const
{
    if (const std::string path = identityOf(sidecar).string();
        !picture.key.empty() && (m_trails.load(picture.key) != path || m_trails.load(path) != picture.key)) {
        m_trails.store(picture.key, path);
        m_trails.store(path, picture.key);
    }
}

void SidecarFinder::noteSuperseded(const SidecarFile& sidecar) const
{
    if (!sidecar.hash.empty() && !m_trails.load(sidecar.hash))
        m_trails.store(sidecar.hash, "superseded");
}

void SidecarFinder::noteMoved(const fs::path& from, const fs::path& to) const
{
    if (const std::optional<std::string> key = m_trails.load(identityOf(from).string());
        key && m_trails.load(*key) == identityOf(from).string())
        noteWritten({.key = *key}, to);
    const fs::path path = identityOf(to);
    const std::string content = contentNamedIn(path);
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_indexes.find(path.parent_path()); known != m_indexes.end()) {
        known->second.sidecars.emplace(content, path);
        known->second.hasStrays = true;
    }
}

} // namespace satin
