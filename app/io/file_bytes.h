#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace satin::platform {
class MemoryMapping;
}

namespace satin::io {

/// The contents of a file, a pipe or standard input (`-`), held in memory.
class FileBytes {
public:
    /// A copy is safe from a card being pulled or the file shrinking, which would end the program if the file
    /// were mapped. So only files larger than this are mapped.
    static constexpr std::size_t usualCopyLimit = std::size_t{64} << 20;

    /// Throws a File error that gives the cause, without the file's name.
    explicit FileBytes(const std::filesystem::path& path, std::size_t copyLimit = usualCopyLimit);
    ~FileBytes();

    FileBytes(const FileBytes&) = delete;
    FileBytes& operator=(const FileBytes&) = delete;

    std::string_view view() const;

private:
    std::string m_copy;
    std::unique_ptr<platform::MemoryMapping> m_mapping;
};

} // namespace satin::io
