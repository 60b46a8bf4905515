#pragma once

#include "platform/file_descriptor.h"

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace satin::io {

/// A file that appears under its name whole, or not at all. For one thread at a time.
///
/// Until `commit` the data has no name, so that even a kill leaves nothing behind. On file systems without
/// such files it has a hidden name that ends in `.part`. Every failure is a File error that names the file.
class OutputFile {
public:
    /// The path `-` is standard output. It gets the data at `commit`, as does a pipe or a device.
    OutputFile(std::filesystem::path path, bool overwrite);
    ~OutputFile();

    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void append(std::string_view bytes);
    void writeAt(std::uint64_t offset, std::string_view bytes);
    std::uint64_t size() const { return m_size; }
    std::string readAt(std::uint64_t offset, std::size_t size) const;
    /// For messages.
    std::string name() const;

    /// Syncs the data and gives it its name.
    void commit();

private:
    void copyToStream() const;
    void publish();
    [[noreturn]] void fail(int error) const;

    std::filesystem::path m_path;
    /// `m_path` with links followed. Empty for a stream.
    std::filesystem::path m_target;
    std::filesystem::path m_temporary;
    bool m_overwrite;
    FileDescriptor m_file;
    std::uint64_t m_size = 0;
};

/// Writes a small file in the same way, replacing any older one.
void writeFile(const std::filesystem::path& path, std::string_view contents);

/// Whether `OutputFile` would have to replace something.
bool isNameTaken(const std::filesystem::path& path);

/// Throws the File error for a name that is taken. `advice` is added to the message.
[[noreturn]] void refuseTakenName(const std::filesystem::path& path, const std::string& advice = {});

/// Throws now, before any work, what writing or replacing this file would throw at its start. With
/// `makesFolders`, missing folders are no obstacle if they can be made. Leaves nothing behind.
void checkWritable(const std::filesystem::path& path, bool makesFolders = false);

/// Makes the folder and its missing parents, or throws a File error.
void makeFolders(const std::filesystem::path& folder);

} // namespace satin::io
