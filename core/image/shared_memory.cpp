#include "image/shared_memory.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/rounding.h"
#include "platform/memory_mapping.h"

#include <algorithm>
#include <atomic>
#include <system_error>

namespace satin {
namespace {

using platform::MemoryMapping;

std::uint64_t nextId()
{
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

[[noreturn]] void refuseSize(std::size_t size)
{
    throw Error(Error::Kind::Memory,
                Message("pixels-no-memory", "not enough memory for %1 MB of pixels", (size >> 20) + 1));
}

} // namespace

SharedMemory::SharedMemory(std::size_t size)
    : m_file(platform::createMemoryFile(size)), m_size(size), m_id(nextId())
{
    try {
        // A worker keeps the images that it has mapped. Owning the file frees their pages all the same.
        m_mapping = m_file ? std::make_unique<MemoryMapping>(m_file, size, MemoryMapping::Access::Own)
                           : std::make_unique<MemoryMapping>(size);
    } catch (const std::system_error&) {
        refuseSize(size);
    }
    m_data = m_mapping->bytes().data();
}

SharedMemory::SharedMemory(const FileDescriptor& file, std::size_t size, Access access)
    : m_size(size), m_id(nextId())
{
    try {
        m_mapping = std::make_unique<MemoryMapping>(
            file, size, access == Access::Write ? MemoryMapping::Access::Write : MemoryMapping::Access::Read);
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::invalid_argument)
            refuseSize(size);
        throw Error(Error::Kind::Usage,
                    Message("shared-memory-too-small", "the shared memory is smaller than its picture"));
    }
    m_data = m_mapping->bytes().data();
}

SharedMemory::~SharedMemory() = default;

void SharedMemory::expectFullUse()
{
    if (m_isFullyUsed.test_and_set())
        return;
    constexpr std::size_t pagesAtOnce = 6;
    const std::size_t pages = m_size / MemoryMapping::hugePageBytes;
    parallelFor(static_cast<int>(piecesOf(pages, pagesAtOnce)), [&](int index, int) {
        m_mapping->takeHugePages(index * pagesAtOnce, std::min(pagesAtOnce, pages - index * pagesAtOnce));
    });
}

} // namespace satin
