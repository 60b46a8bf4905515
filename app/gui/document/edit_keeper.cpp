#include "gui/document/edit_keeper.h"

#include "storage/file_stamp.h"

namespace satin::gui {
namespace {

using Place = EditStore::Place;

/// From the first unsaved change, not from the last, so that a long stroke is saved while it goes on.
constexpr std::chrono::milliseconds saveDelay{300};
constexpr std::chrono::milliseconds retryDelay{5000};

} // namespace

EditKeeper::EditKeeper(const Document& document) : m_document(document)
{
    m_delay.setSingleShot(true);
    connect(&document, &Document::edited, this, &EditKeeper::keepDocument);
    connect(&m_delay, &QTimer::timeout, this,
            [this] { m_job.start([this](const std::stop_token&) { save(); }); });
    connect(&m_job, &Job::failed, this, &EditKeeper::reported);
}

EditKeeper::~EditKeeper()
{
    save();
}

void EditKeeper::keep(const Path& picture, Unsaved change)
{
    const bool hasEdit = change.edit.has_value();
    const std::scoped_lock lock(m_mutex);
    m_unsaved.insert_or_assign(picture, std::move(change));
    ++m_revisions[picture];
    m_job.post([this, picture, hasEdit] { emit editedChanged(picture, hasEdit); });
}

bool EditKeeper::save()
{
    const std::scoped_lock writing(m_writing);
    std::unique_lock lock(m_mutex);
    std::optional<Report> failure;
    // Others only add or replace entries, so the iterator stays valid while the lock is released.
    for (auto entry = m_unsaved.begin(); entry != m_unsaved.end();) {
        const Path& picture = entry->first;
        const std::uint64_t revision = m_revisions[picture];
        bool isWritten = false;
        try {
            const Unsaved change = entry->second;
            lock.unlock();
            write(picture, change);
            isWritten = true;
        } catch (const std::exception&) {
            failure = {Report::Kind::Error,
                       tr("The edit of %1 could not be saved. Satin still has it, and keeps trying.")
                               .arg(shownName(picture)) +
                           u' ' + currentFailure().text};
        }
        if (!lock.owns_lock())
            lock.lock();
        entry = isWritten && m_revisions[picture] == revision ? m_unsaved.erase(entry) : std::next(entry);
    }
    m_isFailing = failure.has_value();
    m_job.post([this, failure] { showOutcome(failure); });
    return !failure;
}

bool EditKeeper::isEdited(const Path& picture) const
{
    const std::optional<Unsaved> change = unsavedEditOf(picture);
    return change ? change->edit.has_value() : !m_store.find(picture).empty();
}

std::optional<Edit> EditKeeper::load(const Path& picture, Size size) const
{
    const std::optional<Unsaved> change = unsavedEditOf(picture);
    return change && change->size == size ? change->edit : m_store.read(picture, size);
}

EditKeeper::Version EditKeeper::versionOf(const Path& picture) const
{
    return {revisionOf(picture), stampOf(m_store.find(picture))};
}

std::uint64_t EditKeeper::revisionOf(const Path& picture) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_revisions.find(picture);
    return found == m_revisions.end() ? 0 : found->second;
}

std::optional<EditKeeper::Unsaved> EditKeeper::unsavedEditOf(const Path& picture) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_unsaved.find(picture);
    return found == m_unsaved.end() ? std::nullopt : std::optional(found->second);
}

bool EditKeeper::hasUnsavedEdits() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_unsaved.empty();
}

void EditKeeper::keepDocument()
{
    const std::shared_ptr<const Photo>& photo = m_document.photo();
    if (!photo || photo->path.empty())
        return;
    // A stack's edit is read for its first page.
    const bool suitsFirstPage = photo->extras.stack && !isTiedToSize(m_document.edit());
    keep(photo->path, {suitsFirstPage ? photo->extras.stack->info().size : photo->image().size(),
                       m_document.isEdited() ? std::optional(m_document.edit()) : std::nullopt});
    if (!m_delay.isActive() || m_delay.remainingTimeAsDuration() > saveDelay)
        m_delay.start(saveDelay);
}

void EditKeeper::write(const Path& picture, const Unsaved& change)
{
    if (!change.edit)
        return m_store.remove(picture, change.size);
    const Place wanted = m_place;
    if (m_store.write(picture, change.size, *change.edit, wanted) == wanted ||
        !m_refusingFolders.insert(picture.parent_path()).second)
        return;
    const Report note{Report::Kind::Note,
                      tr("The edit of %1 cannot be saved beside it, so it is kept in Satin's data folder.")
                          .arg(shownName(picture)),
                      shownPath(m_store.find(picture))};
    m_job.post([this, note] { emit reported(note); });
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
