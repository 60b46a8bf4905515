#pragma once

#include "recipes/mask_json.h"
#include "sidecars/sidecar_finder.h"

#include <filesystem>
#include <optional>

namespace satin {

/// Reads and writes each picture's own edit, and keeps the last one that was replaced.
///
/// These block. Any thread may call the const functions, and one thread at a time the others.
class EditStore {
public:
    enum class Place { BesidePicture, DataFolder };

    explicit EditStore(DataFolder data = {}) : m_finder(std::move(data)) {}

    const DataFolder& data() const { return m_finder.data(); }
    /// Call it when pictures may have been renamed or moved.
    void refresh() const { m_finder.refresh(); }

    /// The sidecar that counts for the picture, or empty if the picture is unedited.
    std::filesystem::path find(const std::filesystem::path& picture) const;
    std::filesystem::path find(const PictureFile& picture) const;
    /// As `readSidecarFor`, or nothing for an unedited picture.
    std::optional<Edit> read(const PictureFile& picture) const;
    /// For an unedited picture: a note if a sidecar of its name belongs to another picture, or else empty.
    Message noteOnNamesake(const std::filesystem::path& picture) const;

    /// Saves the edit under the picture's name, and gives the sidecar. It never replaces one that `read`
    /// refuses: the data folder then takes the edit, as it does when the picture's folder cannot be written
    /// to, or when the picture is no longer at its path. Throws a File error.
    std::filesystem::path write(const PictureFile& picture, const Edit& edit, Place wanted);
    /// Makes the picture unedited. A sidecar beside it that `read` refuses stays, and counts again.
    void remove(const PictureFile& picture);

    /// The last edit that was replaced as a whole. It is no error if it cannot be kept or read.
    void keepReplaced(const PictureFile& picture, const Edit& edit) const;
    bool hasReplaced(const PictureFile& picture) const;
    std::optional<Edit> readReplaced(const PictureFile& picture) const;

private:
    std::filesystem::path writeInDataFolder(const PictureFile& picture, const Edit& edit, bool isReset);
    /// Gives false if the name is taken by a sidecar that must stay there.
    bool makeRoom(const std::filesystem::path& sidecar, const PictureFile& picture);
    void writeSidecar(const std::filesystem::path& sidecar, const PictureFile& picture, const Edit& edit,
                      const SidecarLabel& label);
    /// Of the picture's sidecars, as they were found, removes the usable ones that `isToGo`.
    template <typename Predicate>
    void clear(const PictureFile& picture, const std::vector<SidecarFile>& found, const Predicate& isToGo);
    bool isSound(const SidecarFile& sidecar, const PictureFile& picture) const;
    std::filesystem::path replacedFolderOf(const PictureFile& picture) const;

    SidecarFinder m_finder;
    MaskEncoder m_encoder;
    /// The hash of the last text written, which need not be read again before each save.
    std::string m_lastWritten;
};

} // namespace satin
