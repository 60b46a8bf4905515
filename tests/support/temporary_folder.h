#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace satin::test {

/// A new, empty folder that goes away with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();

    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return m_path / name; }

    /// Writes a file, making its folders, and gives its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

    /// A file's contents; empty if there is none.
    std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path m_path;
};

} // namespace satin::test
