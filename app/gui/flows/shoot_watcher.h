#pragma once

#include "gui/document/edit_keeper.h"
#include "gui/flows/shoot_files.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace satin::gui {

class Opener;

/// Keeps the window in step with what other programs and windows do to the shoot's folders, pictures and
/// sidecars. GUI thread only.
class ShootWatcher : public QObject {
    Q_OBJECT

public:
    ShootWatcher(Document& document, EditKeeper& keeper, Opener& opener);

    /// Network drives tell of no change, so call this when the user comes back to the window.
    void lookSoon();
    bool isLooking() const { return m_delay.isActive() || m_job.isBusy(); }

signals:
    /// These pictures, or their edits, are not what they were. Each is named as it is now.
    void picturesChanged(const std::vector<satin::gui::Path>& files);
    void editsChanged(const std::vector<satin::gui::Path>& files);
    void reported(const satin::gui::Report& report);

private:
    struct Findings;

    void look();
    Findings find(FolderState earlier, std::vector<Path> sources, const PictureFile& shown) const;
    void findShown(PictureFile shown, Findings& found) const;
    void take(const Findings& found, const PictureFile& shown);
    void watch(const Path& sidecar);

    Document& m_document;
    EditKeeper& m_keeper;
    Opener& m_opener;
    /// Null until the first look at a new shoot.
    std::shared_ptr<const FolderState> m_state;
    /// The open picture's key, once the user has been told that its file has gone.
    std::string m_missing;
    QFileSystemWatcher m_watcher;
    QTimer m_delay;
    Job m_job;
};

} // namespace satin::gui
