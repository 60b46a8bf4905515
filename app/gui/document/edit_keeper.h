#pragma once

#include "gui/base/job.h"
#include "gui/document/document.h"
#include "sidecars/edit_store.h"

#include <QTimer>

#include <set>

namespace satin::gui {

/// Saves each picture's edit soon after every change, on a thread of its own. Until an edit is on the disk it
/// answers for that picture from memory, so a slow or a full disk loses nothing while the window is open.
///
/// It belongs to the GUI thread, but any thread may call all except `setPlace`.
class EditKeeper : public QObject {
    Q_OBJECT

public:
    /// It differs whenever a picture's edit may.
    struct Version {
        /// Counts the changes made in this window.
        std::uint64_t revision = 0;
        std::string sidecarStamp;

        bool operator==(const Version&) const = default;
    };

    /// A change that is not on the disk yet.
    struct Unsaved {
        Size size;
        /// Absent for a picture that was reset.
        std::optional<Edit> edit;
    };

    explicit EditKeeper(const Document& document);
    /// Saves what is left.
    ~EditKeeper() override;

    void setPlace(EditStore::Place place) { m_place = place; }
    const Path& dataFolder() const { return m_store.dataFolder(); }

    /// Takes a picture's new edit, for the next `save`.
    void keep(const Path& picture, Unsaved change);
    /// Blocks until all is written, and gives false if anything could not be. It reports that itself.
    bool save();

    // These three look at the disk.
    bool isEdited(const Path& picture) const;
    /// As `EditStore::read`.
    std::optional<Edit> load(const Path& picture, Size size) const;
    Version versionOf(const Path& picture) const;

    std::uint64_t revisionOf(const Path& picture) const;
    std::optional<Unsaved> unsavedEditOf(const Path& picture) const;
    bool hasUnsavedEdits() const;
    /// Whether the last attempt to save failed.
    bool isFailing() const { return m_isFailing; }

signals:
    void editedChanged(const satin::gui::Path& picture, bool isEdited);
    /// An attempt to save has ended, well or badly.
    void saveEnded();
    void reported(const satin::gui::Report& report);
    /// An earlier report no longer holds.
    void withdrawn(const satin::gui::Report& report);

private:
    void keepDocument();
    void write(const Path& picture, const Unsaved& change);
    void showOutcome(const std::optional<Report>& failure);

    const Document& m_document;
    QTimer m_delay;
    /// The report of the failure that is going on. For the GUI thread.
    std::optional<Report> m_failure;
    std::atomic<EditStore::Place> m_place = EditStore::Place::BesidePicture;
    std::atomic<bool> m_isFailing = false;

    /// Never held while the disk is used.
    mutable std::mutex m_mutex;
    std::map<Path, Unsaved> m_unsaved;
    std::map<Path, std::uint64_t> m_revisions;

    /// Held for a whole `save`.
    std::mutex m_writing;
    EditStore m_store;
    /// The folders of which the user has been told that they do not take sidecars.
    std::set<Path> m_refusingFolders;
    Job m_job;
};

} // namespace satin::gui
