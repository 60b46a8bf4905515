#pragma once

#include "base/control.h"
#include "gui/base/job.h"
#include "gui/document/document.h"
#include "sidecars/edit_store.h"

#include <QTimer>

#include <atomic>
#include <set>

namespace satin::gui {

/// Saves each picture's edit soon after every change, on a thread of its own. Until an edit is on the disk it
/// answers for that picture from memory, so a slow or a full disk loses nothing while the window is open. It
/// saves changes, not edits: what another window has saved meanwhile stays.
///
/// It belongs to the GUI thread, but any thread may call all except `setPlace` and `bringAlong`.
class EditKeeper : public QObject {
    Q_OBJECT

public:
    /// It differs whenever a picture's edit may.
    struct Version {
        /// Counts the changes made in this window.
        std::uint64_t revision = 0;
        Path sidecar;
        std::string sidecarKey;

        bool operator==(const Version&) const = default;
    };

    explicit EditKeeper(const Document& document);
    /// Saves what is left.
    ~EditKeeper() override;

    void setPlace(EditStore::Place place) { m_place = place; }
    const EditStore& store() const { return m_store; }

    /// Takes a change for the next `save`.
    void keep(const EditChange& change);
    /// If the sidecar of this version is still under a name that the picture had before, it gets the present
    /// one.
    void bringAlong(const PictureFile& picture, const Version& version);
    void follow(const Renames& renames);
    /// Blocks until all is written, and gives false if anything could not be. It reports that itself, and
    /// heeds no cancel.
    bool save(const Control& control = {});

    // These three look at the disk.
    bool isEdited(const Path& picture) const;
    /// As `EditStore::read`.
    OwnEdit load(const PictureFile& picture) const;
    Version versionOf(const PictureFile& picture) const;

    std::uint64_t revisionOf(const Path& picture) const;
    /// Nothing if all is saved for the picture.
    std::optional<KeptEdit> unsavedEditOf(const Path& picture) const;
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
    /// The changes of one picture that are not on the disk yet, as one.
    struct Unsaved {
        EditChange change;
        /// The last edit that one of them replaced.
        KeptEdit replaced;
        /// Counts them, through all pictures.
        std::uint64_t revision = 0;
    };
    struct Saved {
        PictureIdentity picture;
        Path sidecar;
        std::string sidecarKey;
        OwnEdit edit;
    };

    void saveSoon();
    std::multimap<Path, Unsaved>::iterator entryOf(const PictureFile& picture);
    void write(const Unsaved& unsaved);
    void writeEdit(const PictureFile& picture, const OwnEdit& edit);
    void noteWritten(const Unsaved& unsaved);
    OwnEdit readFromDisk(const PictureFile& picture) const;
    void showOutcome(const std::optional<Report>& failure);
    void report(const Report& report);

    QTimer m_delay;
    /// The report of the failure that is going on. For the GUI thread.
    std::optional<Report> m_failure;
    std::atomic<EditStore::Place> m_place = EditStore::Place::BesidePicture;
    std::atomic<bool> m_isFailing = false;

    /// Never held while the disk is used.
    mutable std::mutex m_mutex;
    /// A path has two entries if its picture was replaced before the first was saved.
    std::multimap<Path, Unsaved> m_unsaved;
    std::vector<PictureFile> m_strays;
    std::map<Path, std::uint64_t> m_revisions;
    std::uint64_t m_lastRevision = 0;
    /// So that a stroke's masks are not read back before each save.
    Saved m_lastSaved;

    /// Held for a whole `save`.
    std::mutex m_writing;
    EditStore m_store;
    /// The folders of which the user has been told that they do not take sidecars.
    std::set<Path> m_refusingFolders;
    Job m_job;
};

} // namespace satin::gui
