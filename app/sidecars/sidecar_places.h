#pragma once

#include <filesystem>

namespace satin {

/// Where a picture's sidecar lies when it is beside the picture: `photo.jpg.satin` for `photo.jpg`.
std::filesystem::path sidecarOf(const std::filesystem::path& picture);
bool hasSidecarName(const std::filesystem::path& file);

/// The other place for sidecars: at each picture's own path below one folder. Any thread may call.
class DataFolder {
public:
    /// In the user's folder of data.
    DataFolder();
    explicit DataFolder(const std::filesystem::path& root);

    const std::filesystem::path& root() const { return m_root; }
    bool holds(const std::filesystem::path& sidecar) const;

    /// The folder that stands for a folder of pictures.
    std::filesystem::path mirrorOf(const std::filesystem::path& folder) const;
    std::filesystem::path sidecarOf(const std::filesystem::path& picture) const;
    /// The picture that a sidecar is named after, in either place.
    std::filesystem::path namesakeOf(const std::filesystem::path& sidecar) const;

private:
    std::filesystem::path m_root;
};

} // namespace satin
