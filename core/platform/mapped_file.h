#pragma once

#include "platform/input_file.h"
#include "platform/memory_mapping.h"

#include <cstdint>

namespace satin::platform {

/// A regular file, mapped for reading. Any thread may read it.
///
/// If the file shrinks, or its disk goes away, reading a page that is gone raises SIGBUS, which would end the
/// program. Here such pages read as zeros instead, and `hasChanged` tells of it. The first of these objects
/// installs the handler for that, which passes every other SIGBUS on. Windows lets nobody shorten or replace
/// a file that is mapped, and there only the files of fixed disks can be.
class MappedFile {
public:
    /// `file` must outlive this. Throws a `std::system_error` if it cannot be mapped.
    explicit MappedFile(const InputFile& file);
    ~MappedFile();

    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::span<const std::byte> bytes() const { return m_mapping.bytes(); }

    /// Whether what has been read may differ from the file as it was mapped.
    bool hasChanged() const;

    /// Takes the pages that have been read out of this process's memory. They come back when they are used.
    void releasePages() const;

private:
    const InputFile& m_file;
    /// In the system's own units.
    std::int64_t m_modified;
    MemoryMapping m_mapping;
    /// Its place in the handler's table, on Linux.
    [[maybe_unused]] std::size_t m_slot = 0;
};

} // namespace satin::platform
