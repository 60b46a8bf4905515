#include "platform/memory_mapping.h"

#include "platform/windows/handles.h"

namespace satin::platform {
namespace {

std::span<std::byte> mapSection(const FileDescriptor& section, std::size_t size, DWORD access)
{
    throwUnless(static_cast<bool>(section));
    void* start = MapViewOfFile(handleOf(section), access, 0, 0, size);
    // That is the error for a view that is larger than its section.
    if (start == nullptr && GetLastError() == ERROR_ACCESS_DENIED)
        throw std::system_error(std::make_error_code(std::errc::invalid_argument));
    throwUnless(start != nullptr);
    return {static_cast<std::byte*>(start), size};
}

} // namespace

FileDescriptor createMemoryFile(std::size_t size)
{
    return owned(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE,
                                    static_cast<DWORD>(size >> 32), static_cast<DWORD>(size), nullptr));
}

MemoryMapping::MemoryMapping(std::size_t size)
    : m_bytes(static_cast<std::byte*>(VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE)),
              size)
{
    throwUnless(m_bytes.data() != nullptr);
}

MemoryMapping::MemoryMapping(const FileDescriptor& file, std::size_t size, Access access)
    : m_bytes(mapSection(file, size, access == Access::Read ? FILE_MAP_READ : FILE_MAP_WRITE))
{
}

// Windows grants huge pages only to users with a special right.
void MemoryMapping::takeHugePages(std::size_t /*first*/, std::size_t /*count*/) const {}

MemoryMapping::~MemoryMapping()
{
    MEMORY_BASIC_INFORMATION pages{};
    VirtualQuery(m_bytes.data(), &pages, sizeof pages);
    if (pages.Type == MEM_PRIVATE)
        VirtualFree(m_bytes.data(), 0, MEM_RELEASE);
    else
        UnmapViewOfFile(m_bytes.data());
}

} // namespace satin::platform
