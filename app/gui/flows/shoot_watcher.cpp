#include "gui/flows/shoot_watcher.h"

#include "base/error.h"
#include "gui/flows/opener.h"
#include "platform/file_key.h"
#include "storage/moved_file.h"
#include <QFileInfo>

namespace satin::gui {

struct ShootWatcher::Findings {
    enum class Shown { Unchanged, Changed, Missing };

    std::shared_ptr<const FolderState> state;
    Renames renames;
    std::vector<Path> sources;
    /// The new list, unless only sidecars have changed.
    std::optional<std::vector<Path>> files;
    std::vector<Path> changedPictures;
    std::vector<Path> changedEdits;

    Shown shown = Shown::Unchanged;
    EditKeeper::Version version;
    /// Absent unless the open picture is unchanged, and its sidecar can be read.
    std::optional<OwnEdit> edit;
};

ShootWatcher::ShootWatcher(Document& document, EditKeeper& keeper, Opener& opener)
    : m_document(document), m_keeper(keeper), m_opener(opener)
{
    // Long enough for a program to rename a picture and then its sidecar.
    m_delay.setInterval(std::chrono::milliseconds(150));
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &ShootWatcher::look);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &ShootWatcher::lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &ShootWatcher::lookSoon);
    connect(&keeper, &EditKeeper::saveEnded, this, &ShootWatcher::lookSoon);
    connect(&opener, &Opener::filesChanged, this, [this] {
        m_job.cancel();
        m_state.reset();
    });
    connect(&document, &Document::photoChanged, this, [this] {
        watch(sidecarOf(m_document.file().path));
        if (!m_state)
            look();
    });
}

void ShootWatcher::lookSoon()
{
    if (!m_delay.isActive())
        m_delay.start();
}

void ShootWatcher::look()
{
    if (m_job.isBusy() || (m_state && m_opener.isBusy()))
        return lookSoon();
    if (m_opener.sources().empty())
        return;
    m_job.start([this, earlier = m_state, sources = m_opener.sources(),
                 shown = m_document.file()](const std::stop_token& stop) {
        Findings found =
            earlier ? find(*earlier, sources, shown)
                    : Findings{std::make_shared<const FolderState>(sources, m_keeper.store().data())};
        findShown(shown, found);
        m_job.post(stop, [this, shown, found = std::move(found)] { take(found, shown); });
    });
}

ShootWatcher::Findings ShootWatcher::find(FolderState earlier, std::vector<Path> sources,
                                          const PictureFile& shown) const
{
    const DataFolder& data = m_keeper.store().data();
    Findings found{.renames = earlier.findMovedFolders()};
    const auto followSources = [&sources](const Renames& renames) {
        std::ranges::transform(sources, sources.begin(),
                               [&renames](const Path& source) { return renamed(source, renames); });
    };
    followSources(found.renames);
    earlier.follow(found.renames);
    found.state = std::make_shared<const FolderState>(sources, data);

    const Renames inFolders = found.state->renamesSince(earlier);
    followSources(inFolders);
    for (auto& rename : found.renames)
        rename.second = renamed(rename.second, inFolders);
    found.renames.insert(inFolders.begin(), inFolders.end());

    for (const Path& file : found.state->changesSince(earlier)) {
        if (hasSidecarName(file))
            found.changedEdits.push_back(data.namesakeOf(file));
        else if (!file.filename().string().starts_with('.'))
            found.changedPictures.push_back(file);
    }
    const bool hasOtherFiles = !found.changedPictures.empty() || !found.renames.empty();
    // Each stroke changes the open picture's sidecar, and that makes no stray.
    if (hasOtherFiles || std::ranges::count(found.changedEdits, shown.path) < std::ssize(found.changedEdits))
        m_keeper.store().refresh();
    if (hasOtherFiles) {
        PassedOver unwanted;
        found.files = picturesAmong(sources, unwanted);
    }
    found.sources = std::move(sources);
    return found;
}

void ShootWatcher::findShown(PictureFile shown, Findings& found) const
{
    const Path earlier = shown.path;
    shown.path = renamed(earlier, found.renames);
    if (platform::fileKey(shown.path).empty()) {
        shown.path = whereIs(earlier, shown.key);
        if (!formatOfExtension(shown.path.extension().string())) {
            found.shown = Findings::Shown::Missing;
            return;
        }
        found.renames.emplace(earlier, shown.path);
    }
    if (shown.path != earlier || platform::fileKey(shown.path) != shown.key) {
        found.shown = Findings::Shown::Changed;
        return;
    }
    try {
        found.version = m_keeper.versionOf(shown);
        found.edit = m_keeper.load(shown);
    } catch (const Error&) {
        // The edit on screen is then the best there is.
    }
}

void ShootWatcher::take(const Findings& found, const PictureFile& shown)
{
    m_state = found.state;
    // The user may have gone on to another picture, or changed this one's edit.
    const bool isStillShown = m_document.file().path == shown.path && m_document.file().key == shown.key;
    m_keeper.follow(found.renames);
    m_document.follow(found.renames);
    if (found.files)
        m_opener.follow(found.sources, *found.files, found.renames);
    emit picturesChanged(found.changedPictures);
    emit editsChanged(found.changedEdits);
    watch(found.version.sidecar);

    if (!isStillShown) {
        if (m_document.file().path != m_document.photo()->file.path)
            m_opener.reload();
    } else if (found.shown == Findings::Shown::Changed) {
        m_opener.reload();
    } else if (found.shown == Findings::Shown::Missing && std::exchange(m_missing, shown.key) != shown.key) {
        emit reported(
            {Report::Kind::Note,
             tr("%1 has been moved or deleted. You can still export it.").arg(shownName(shown.path))});
    } else if (found.edit && found.version.revision == m_keeper.revisionOf(shown.path)) {
        m_document.adopt(*found.edit);
    }
}

/// A folder tells of files that come and go, but not of those that are written to, nor of its own renaming.
void ShootWatcher::watch(const Path& sidecar)
{
    QStringList wanted{shownPath(m_document.file().path), shownPath(sidecar)};
    for (const Path& folder : m_state ? m_state->folders() : std::set<Path>())
        wanted << shownPath(folder) << shownPath(folder.parent_path())
               << shownPath(m_keeper.store().data().mirrorOf(folder));
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        if (wanted.removeAll(path) == 0)
            m_watcher.removePath(path);
    }
    wanted.removeDuplicates();
    wanted.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!wanted.isEmpty())
        m_watcher.addPaths(wanted);
}

} // namespace satin::gui
