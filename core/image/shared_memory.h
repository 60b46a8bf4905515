#pragma once

#include "platform/file_descriptor.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace satin {

namespace platform {
class MemoryMapping;
}

/// Zeroed, page-aligned memory that another process can map through `descriptor()`.
/// Pages take room only once they are touched.
///
/// A forked child shares the pages with its parent, and they last until both have let go of them. Any other
/// process that maps `descriptor()` loses them at that moment.
class SharedMemory {
public:
    enum class Access { Read, Write };

    /// Allocates. Where the system grants no memory file, the memory is private and has no descriptor.
    explicit SharedMemory(std::size_t size);
    /// Maps memory that another process owns.
    SharedMemory(const FileDescriptor& file, std::size_t size, Access access);
    ~SharedMemory();

    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;

    /// Says that all of it is about to be written. It is then taken at once, in huge pages, which is nearly
    /// ten times as fast as touching small ones.
    void expectFullUse();

    std::byte* data() const { return m_data; }
    std::size_t size() const { return m_size; }
    const FileDescriptor& descriptor() const { return m_file; }
    /// Never the same twice in one process.
    std::uint64_t id() const { return m_id; }

private:
    FileDescriptor m_file;
    std::unique_ptr<platform::MemoryMapping> m_mapping;
    std::size_t m_size;
    std::byte* m_data = nullptr;
    std::uint64_t m_id;
    std::atomic_flag m_isFullyUsed;
};

} // namespace satin
