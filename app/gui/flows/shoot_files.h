#pragma once

// Which pictures a shoot has, and what has become of them. These block; any thread may call.

#include "batch/listing.h"
#include "gui/base/qt_types.h"
#include "gui/document/edit_change.h"
#include "sidecars/sidecar_places.h"

#include <set>

namespace satin::gui {

/// The pictures for the filmstrip, from the files and folders that were opened together.
std::vector<Path> picturesAmong(const std::vector<Path>& sources, PassedOver& passedOver);

/// The files in a shoot's folders at one moment, pictures or not.
class FolderState {
public:
    FolderState() = default;
    /// With the sidecars that the data folder has for them.
    FolderState(const std::vector<Path>& sources, const DataFolder& data);

    const std::set<Path>& folders() const { return m_folders; }
    /// The new place of each of its folders that has been renamed or moved, and of every file in those.
    Renames findMovedFolders() const;
    void follow(const Renames& renames);

    /// The files that have come, gone or changed since `earlier`.
    std::set<Path> changesSince(const FolderState& earlier) const;
    /// Those of them that are pictures under a new name.
    Renames renamesSince(const FolderState& earlier) const;

private:
    std::set<Path> m_folders;
    /// Each file's `platform::fileKey`.
    std::map<Path, std::string> m_keys;
};

} // namespace satin::gui
