#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace satin {

/// A folder of values that are only worth remembering. Nothing here throws: an entry that is missing, damaged
/// or unreadable is absent, and one that cannot be written is dropped. Any thread or process may share it.
class DiskCache {
public:
    /// With an empty path, nothing is kept.
    explicit DiskCache(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    /// Such as `~/.cache/satin`.
    static std::filesystem::path userFolder();
    /// Empty if `folder` is, so that nothing is kept there either.
    static std::filesystem::path subfolder(const std::filesystem::path& folder, const char* name)
    {
        return folder.empty() ? folder : folder / name;
    }

    bool keepsAnything() const { return !m_folder.empty(); }
    std::optional<std::string> load(std::string_view key) const;
    void store(std::string_view key, std::string_view value) const;
    void erase(std::string_view key) const;
    void clear() const;

private:
    std::filesystem::path m_folder;
};

} // namespace satin
