#pragma once

#include "base/control.h"
#include "gui/document/edit_keeper.h"

namespace satin::gui {

/// A photo with its own edit, ready to be shown.
struct LoadedPhoto {
    std::shared_ptr<const Photo> photo;
    /// Absent for an unedited photo.
    OwnEdit edit;
    bool hasReplacedEdit = false;
    /// Why its sidecar was not used.
    std::optional<Report> sidecarTrouble;
    /// From before the edit was read.
    std::optional<EditKeeper::Version> editVersion;
};

/// Reads photos and their edits, and one of them before it is asked for. It belongs to the GUI thread, but
/// `load` and `withCurrentEdit` block, and are for other threads.
class PhotoLoader {
public:
    explicit PhotoLoader(const EditKeeper& keeper) : m_keeper(keeper) {}

    /// Takes the one that was loaded ahead, or waits for it, if that is the file and it has not changed.
    /// Gives nothing when cancelled. `replacedBytes` are the pixels of the photo that will make room for it.
    std::optional<LoadedPhoto> load(const Path& file, std::uint64_t replacedBytes, const Control& control);
    LoadedPhoto withCurrentEdit(LoadedPhoto loaded) const;

    /// Forgets any other file. With an empty path it loads none. A failure is left for `load` to meet again.
    void loadAhead(const Path& file);
    /// Stops loading ahead, unless it is for this file.
    void focusOn(const Path& file);
    bool isLoadingAhead() const { return m_job.isBusy(); }

private:
    std::optional<LoadedPhoto> read(const Path& file, std::uint64_t replacedBytes,
                                    const Control& control) const;
    void expect(const Path& file);

    const EditKeeper& m_keeper;
    std::mutex m_mutex;
    std::condition_variable_any m_aheadEnded;
    Path m_aheadFile;
    bool m_isAheadUnderWay = false;
    std::optional<LoadedPhoto> m_ahead;
    Job m_job;
};

} // namespace satin::gui
