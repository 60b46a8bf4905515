#pragma once

#include "recipes/mask_json.h"

namespace satin {

/// Where a picture's sidecar lies when it is beside the picture: `photo.jpg.satin` for `photo.jpg`.
std::filesystem::path sidecarOf(const std::filesystem::path& picture);
bool hasSidecarName(const std::filesystem::path& file);

/// Finds, reads and writes each picture's own edit. A sidecar lies beside its picture, or at the picture's
/// own path below a data folder. One in the data folder hides one beside the picture.
///
/// These block. Any thread may call the const functions, and one thread at a time the others.
class EditStore {
public:
    enum class Place { BesidePicture, DataFolder };

    /// With `$XDG_DATA_HOME/satin/edits`.
    EditStore();
    explicit EditStore(std::filesystem::path dataFolder) : m_dataFolder(std::move(dataFolder)) {}

    const std::filesystem::path& dataFolder() const { return m_dataFolder; }

    /// The sidecar that counts for the picture, or empty if the picture is unedited.
    std::filesystem::path find(const std::filesystem::path& picture) const;

    /// The edit with all its masks, or nothing for an unedited picture. Throws a File error that names the
    /// sidecar if that is damaged, is from a newer release, or was made for another size.
    std::optional<Edit> read(const std::filesystem::path& picture, Size size) const;

    /// Saves the edit, and says where. It never replaces a sidecar that `read` refuses: the data folder then
    /// takes the edit, as it does when the picture's folder cannot be written to. Throws a File error.
    Place write(const std::filesystem::path& picture, Size size, const Edit& edit, Place wanted);

    /// Makes the picture unedited. A sidecar beside it that `read` refuses stays, and counts again.
    void remove(const std::filesystem::path& picture, Size size);

private:
    std::filesystem::path inDataFolder(const std::filesystem::path& picture) const;
    bool mayReplace(const std::filesystem::path& sidecar, Size size) const;
    void writeInDataFolder(const std::filesystem::path& picture, Size size, std::string_view text);
    void clearInDataFolder(const std::filesystem::path& picture, Size size) const;
    void setAsideUnlessSound(const std::filesystem::path& sidecar, Size size) const;
    void writeSidecar(const std::filesystem::path& sidecar, Size size, std::string_view text);

    /// A sidecar that is known to be sound, so that it need not be read again before each save.
    struct Written {
        std::filesystem::path sidecar;
        Size size;
        std::string stamp;

        bool operator==(const Written&) const = default;
    };

    std::filesystem::path m_dataFolder;
    MaskEncoder m_encoder;
    Written m_lastWritten;
};

} // namespace satin
