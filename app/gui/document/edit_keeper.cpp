#include "gui/document/edit_keeper.h"

#include "platform/file_key.h"
#include "sidecars/fitted_edit.h"
#include "storage/moved_file.h"
#include "storage/output_file.h"

#include <QLockFile>

namespace satin::gui {
namespace {

using Place = EditStore::Place;

/// From the first unsaved change, not from the last, so that a long stroke is saved while it goes on.
constexpr std::chrono::milliseconds saveDelay{300};
constexpr std::chrono::milliseconds retryDelay{5000};

} // namespace

EditKeeper::EditKeeper(const Document& document)
{
    m_delay.setSingleShot(true);
    connect(&document, &Document::edited, this, [this](const std::vector<EditChange>& changes) {
        for (const EditChange& change : changes)
            keep(change);
        saveSoon();
    });
    connect(&m_delay, &QTimer::timeout, this,
            [this] { m_job.start([this](const std::stop_token&) { save(); }); });
    connect(&m_job, &Job::failed, this, &EditKeeper::reported);
}

EditKeeper::~EditKeeper()
{
    save();
}

void EditKeeper::keep(const EditChange& change)
{
    const Path& path = change.picture.path;
    if (path.empty())
        return;
    const std::scoped_lock lock(m_mutex);
    auto entry = entryOf(change.picture);
    if (entry == m_unsaved.end())
        entry = m_unsaved.emplace(path, Unsaved{change});
    Unsaved& unsaved = entry->second;
    unsaved.change.after = change.after;
    if (change.replaces && change.before.exists())
        unsaved.replaced = change.before;
    unsaved.revision = m_revisions[path] = ++m_lastRevision;
    m_job.post([this, path, hasEdit = change.after.exists()] { emit editedChanged(path, hasEdit); });
}

void EditKeeper::bringAlong(const PictureFile& picture, const Version& version)
{
    if (version.sidecar.empty() || version.sidecar == sidecarOf(picture.path) ||
        version.sidecar == m_store.data().sidecarOf(picture.path))
        return;
    const std::scoped_lock lock(m_mutex);
    m_strays.push_back(picture);
    saveSoon();
}

void EditKeeper::follow(const Renames& renames)
{
    const std::scoped_lock lock(m_mutex);
    for (auto& [path, unsaved] : std::exchange(m_unsaved, {})) {
        unsaved.change.picture.path = renamed(path, renames);
        m_unsaved.emplace(unsaved.change.picture.path, unsaved);
    }
}

bool EditKeeper::save(const Control& control)
{
    const std::scoped_lock writing(m_writing);
    std::unique_lock lock(m_mutex);
    std::vector<Unsaved> all;
    // A change of nothing saves the edit that is there.
    for (const PictureFile& picture : std::exchange(m_strays, {}))
        all.push_back({{picture}});
    for (const auto& entry : m_unsaved)
        all.push_back(entry.second);
    lock.unlock();

    std::optional<Report> failure;
    for (double count = 0; const Unsaved& unsaved : all) {
        try {
            write(unsaved);
            noteWritten(unsaved);
        } catch (const std::exception&) {
            if (unsaved.revision > 0)
                failure = {Report::Kind::Error,
                           tr("The edit of %1 could not be saved. Satin still has it, and keeps trying.")
                                   .arg(shownName(unsaved.change.picture.path)) +
                               u' ' + currentFailure().text};
        }
        control.report(++count / static_cast<double>(all.size()));
    }
    m_isFailing = failure.has_value();
    m_job.post([this, failure] { showOutcome(failure); });
    return !failure;
}

bool EditKeeper::isEdited(const Path& picture) const
{
    const std::optional<KeptEdit> unsaved = unsavedEditOf(picture);
    return unsaved ? unsaved->exists() : !m_store.find(picture).empty();
}

OwnEdit EditKeeper::load(const PictureFile& picture) const
{
    std::unique_lock lock(m_mutex);
    for (auto [entry, end] = m_unsaved.equal_range(picture.path); entry != end; ++entry) {
        if (const EditChange change = entry->second.change; change.picture.identity == picture.identity) {
            lock.unlock();
            return change.after.value();
        }
    }
    lock.unlock();
    return readFromDisk(picture);
}

EditKeeper::Version EditKeeper::versionOf(const PictureFile& picture) const
{
    Version version{revisionOf(picture.path), m_store.find(picture)};
    version.sidecarKey = platform::fileKey(version.sidecar);
    return version;
}

std::uint64_t EditKeeper::revisionOf(const Path& picture) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_revisions.find(picture);
    return found == m_revisions.end() ? 0 : found->second;
}

std::optional<KeptEdit> EditKeeper::unsavedEditOf(const Path& picture) const
{
    std::unique_lock lock(m_mutex);
    const auto [first, end] = m_unsaved.equal_range(picture);
    if (first == end)
        return std::nullopt;
    const EditChange change = std::prev(end)->second.change;
    lock.unlock();
    return isAtItsPath(change.picture) ? std::optional(change.after) : std::nullopt;
}

bool EditKeeper::hasUnsavedEdits() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_unsaved.empty();
}

void EditKeeper::saveSoon()
{
    if (!m_delay.isActive() || m_delay.remainingTimeAsDuration() > saveDelay)
        m_delay.start(saveDelay);
}

std::multimap<Path, EditKeeper::Unsaved>::iterator EditKeeper::entryOf(const PictureFile& picture)
{
    const auto [first, end] = m_unsaved.equal_range(picture.path);
    const auto found = std::find_if(first, end, [&picture](const auto& entry) {
        return entry.second.change.picture.identity == picture.identity;
    });
    return found == end ? m_unsaved.end() : found;
}

void EditKeeper::write(const Unsaved& unsaved)
{
    PictureFile picture = unsaved.change.picture;
    if (!isAtItsPath(picture)) {
        // An editor's backup is not where the picture has gone.
        if (const Path moved = whereIs(picture.path, picture.key);
            formatOfExtension(moved.extension().string()))
            picture.path = moved;
    }

    // Two windows take turns. Where no lock can be made, saving matters more.
    std::error_code ignored;
    create_directories(m_store.data().root().parent_path(), ignored);
    QLockFile turn(shownPath(m_store.data().root()) + QStringLiteral(".lock"));
    turn.tryLock(static_cast<int>(retryDelay.count()));

    const OwnEdit before = unsaved.change.before.value();
    const OwnEdit after = unsaved.change.after.value();
    OwnEdit present = before;
    try {
        present = readFromDisk(picture);
    } catch (const Error& error) {
        // The store never replaces a sidecar that cannot be read.
        if (error.kind() == Error::Kind::Memory)
            throw;
    }
    if (const OwnEdit replaced = unsaved.replaced.value())
        m_store.keepReplaced(picture, *replaced);
    // A sidecar that has gone holds nothing newer.
    if (const std::optional<OwnEdit> both = present ? merged(before, after, present) : after)
        return writeEdit(picture, *both);

    if (after)
        m_store.keepReplaced(picture, *after);
    report({Report::Kind::Note,
            (after ? tr("The edit of %1 was changed elsewhere meanwhile, and that was kept. Edit > Restore "
                        "Replaced Edit brings yours back.")
                   : tr("The edit of %1 was changed elsewhere meanwhile, so it was not removed."))
                .arg(shownName(picture.path))});
    m_job.post([this, path = picture.path] { emit editedChanged(path, true); });
}

void EditKeeper::writeEdit(const PictureFile& picture, const OwnEdit& edit)
{
    if (!edit)
        return m_store.remove(picture);
    const Place wanted = m_place;
    const Path sidecar = m_store.write(picture, *edit, wanted);
    Saved saved{picture.identity, sidecar, platform::fileKey(sidecar), edit};
    {
        const std::scoped_lock lock(m_mutex);
        std::swap(m_lastSaved, saved);
    }
    if (wanted == Place::BesidePicture && m_store.data().holds(sidecar) &&
        m_refusingFolders.insert(picture.path.parent_path()).second)
        report({Report::Kind::Note,
                tr("The edit of %1 cannot be saved beside it, so it is kept in Satin's data folder.")
                    .arg(shownName(picture.path)),
                shownPath(sidecar)});
}

void EditKeeper::noteWritten(const Unsaved& unsaved)
{
    const std::scoped_lock lock(m_mutex);
    // It may have been renamed meanwhile.
    auto entry = entryOf(unsaved.change.picture);
    if (entry == m_unsaved.end())
        entry = std::ranges::find_if(
            m_unsaved, [&unsaved](const auto& other) { return other.second.revision == unsaved.revision; });
    if (entry == m_unsaved.end() || unsaved.revision == 0)
        return;
    if (entry->second.revision == unsaved.revision)
        m_unsaved.erase(entry);
    else
        entry->second.change.before = unsaved.change.after;
}

OwnEdit EditKeeper::readFromDisk(const PictureFile& picture) const
{
    const Path sidecar = m_store.find(picture);
    if (sidecar.empty())
        return std::nullopt;
    const std::string key = platform::fileKey(sidecar);
    if (const std::scoped_lock lock(m_mutex); m_lastSaved.picture == picture.identity &&
                                              m_lastSaved.sidecar == sidecar && m_lastSaved.sidecarKey == key)
        return m_lastSaved.edit;
    return readSidecarFor(picture, sidecar);
}

void EditKeeper::report(const Report& report)
{
    m_job.post([this, report] { emit reported(report); });
}

void EditKeeper::showOutcome(const std::optional<Report>& failure)
{
    if (const std::optional<Report> last = std::exchange(m_failure, failure); last != failure) {
        if (last)
            emit withdrawn(*last);
        if (failure)
            emit reported(*failure);
    }
    if (failure && !m_delay.isActive())
        m_delay.start(retryDelay);
    emit saveEnded();
}

} // namespace satin::gui
