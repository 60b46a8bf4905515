#pragma once

#include "platform/file_descriptor.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace satin::platform {

/// A file that is written first and named afterwards. For one thread at a time.
///
/// Until it is published it has no name, so that even a kill leaves nothing behind. On file systems without
/// such files, and on Windows, it has a hidden name, which goes with this object.
class StagedFile {
public:
    StagedFile() = default;
    ~StagedFile();

    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    /// Call one of these first. `folder` must be on the file system where the file is to be published.
    std::error_code createIn(const std::filesystem::path& folder);
    std::error_code createInMemory();

    std::error_code writeAt(std::uint64_t offset, std::string_view bytes);
    /// Fills `bytes`, and shortens it where the file ends.
    std::error_code readAt(std::uint64_t offset, std::string& bytes) const;

    /// Copies the contents to a pipe or a device, or for `-` to standard output.
    std::error_code sendTo(const std::filesystem::path& stream) const;

    /// Takes on the times at which `other` was last read and changed. Call it after the last write.
    std::error_code copyDatesOf(const std::filesystem::path& other);

    /// Takes on the owner and permissions of any file at `target`, and waits until the data is on the disk.
    std::error_code syncFor(const std::filesystem::path& target);
    /// Gives the file its name, in one step. Unless it `replaces`, a name that is taken gives `file_exists`.
    std::error_code publish(const std::filesystem::path& target, bool replaces);

private:
    FileDescriptor m_file;
    /// Empty unless the file has a hidden name.
    std::filesystem::path m_hiddenName;
};

/// A random hidden name that ends in `.part`. It is short, as the name that it stands in for may already be
/// as long as names can be.
std::filesystem::path hiddenNameIn(const std::filesystem::path& folder);

/// Why this user may not write to the file, if there is a reason.
std::error_code checkWriteAccess(const std::filesystem::path& file);

/// Waits until the names in the folder are on the disk, where the system can do that.
void syncFolder(const std::filesystem::path& folder);

} // namespace satin::platform
