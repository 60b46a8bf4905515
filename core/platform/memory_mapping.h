#pragma once

#include "platform/file_descriptor.h"
#include "platform/this_process.h"

#include <cstddef>
#include <span>

namespace satin::platform {

/// A file of `size` zero bytes that lives in memory, or none if the system grants none. Pages take room only
/// once they are touched.
FileDescriptor createMemoryFile(std::size_t size);

/// Pages mapped into this process for as long as the object lives. The constructors throw
/// `std::system_error`.
class MemoryMapping {
public:
    static constexpr std::size_t hugePageBytes = std::size_t{2} << 20;

    enum class Access {
        Read,
        Write,
        /// As `Write`, and when the last owner lets go, a memory file is emptied. That frees its pages at
        /// once, even if other processes still map them. A forked child inherits a share in the ownership.
        /// Windows cannot do that, and frees them with the last mapping.
        Own,
    };

    /// Zeroed memory that is private to this process, in huge pages where the system grants them.
    explicit MemoryMapping(std::size_t size);
    /// The start of a file. Throws `std::errc::invalid_argument` if the file has fewer than `size` bytes.
    /// With `Access::Own`, the descriptor must stay open until the mapping is destroyed.
    MemoryMapping(const FileDescriptor& file, std::size_t size, Access access);
    ~MemoryMapping();

    MemoryMapping(const MemoryMapping&) = delete;
    MemoryMapping& operator=(const MemoryMapping&) = delete;

    std::span<std::byte> bytes() const { return m_bytes; }

    /// Asks now for `count` huge pages, from the mapping's page number `first`. The contents stay as they
    /// are, and other threads may be writing to them. If the system grants none, small pages come as they are
    /// touched.
    void takeHugePages(std::size_t first, std::size_t count) const;

private:
    std::span<std::byte> m_bytes;
    [[maybe_unused]] const FileDescriptor* m_ownedFile = nullptr;
    ProcessId m_creator = processId();
};

} // namespace satin::platform
