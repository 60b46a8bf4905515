#include "image/shared_memory.h"

#include "base/error.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <atomic>

namespace satin {
namespace {

std::uint64_t nextId()
{
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

FileDescriptor createMemoryFile(std::size_t size)
{
    // A memory file counts against `ulimit -f`, and growing one past that raises a fatal signal.
    rlimit limit{};
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
        return {};
    FileDescriptor file(memfd_create("satin-pixels", MFD_CLOEXEC));
    if (!file || ftruncate(file.get(), static_cast<off_t>(size)) != 0)
        return {};
    return file;
}

std::byte* map(const FileDescriptor& file, std::size_t size, SharedMemory::Access access)
{
    const int flags = file ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS;
    const int protection = access == SharedMemory::Access::Write ? PROT_READ | PROT_WRITE : PROT_READ;
    void* address = mmap(nullptr, size, protection, flags, file.get(), 0);
    if (address == MAP_FAILED) {
        throw Error(Error::Kind::Memory,
                    "not enough memory for " + std::to_string((size >> 20) + 1) + " MB of pixels");
    }
    return static_cast<std::byte*>(address);
}

} // namespace

SharedMemory::SharedMemory(std::size_t size)
    : m_file(createMemoryFile(size)), m_size(size), m_data(map(m_file, size, Access::Write)), m_id(nextId())
{
}

SharedMemory::SharedMemory(const FileDescriptor& file, std::size_t size, Access access)
    : m_size(size), m_id(nextId())
{
    struct stat status {};
    if (fstat(file.get(), &status) != 0 || static_cast<std::size_t>(status.st_size) < size)
        throw Error(Error::Kind::Usage, "the shared memory is smaller than its image");
    m_data = map(file, size, access);
}

SharedMemory::~SharedMemory()
{
    munmap(m_data, m_size);
    // A worker keeps its mapping until its next request. Emptying the file frees the pages now.
    if (m_file) {
        [[maybe_unused]] const int status = ftruncate(m_file.get(), 0);
    }
}

} // namespace satin
