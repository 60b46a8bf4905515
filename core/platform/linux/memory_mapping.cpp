#include "platform/memory_mapping.h"

#include "platform/system_errors.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <thread>

namespace satin::platform {
namespace {

/// MADV_POPULATE_WRITE and MADV_COLLAPSE, from Linux 5.14 and 6.1, which glibc 2.28 does not name.
constexpr int populateAdvice = 23;
constexpr int collapseAdvice = 25;

/// The mapping starts at a multiple of a huge page's size, since it could have no such pages otherwise.
std::span<std::byte> map(std::size_t size, int protection, int flags, int descriptor)
{
    constexpr std::size_t hugePageBytes = MemoryMapping::hugePageBytes;
    const std::size_t length = size + (-size % static_cast<std::size_t>(getpagesize()));
    const std::size_t slack = size < hugePageBytes ? 0 : hugePageBytes;
    auto* room =
        static_cast<std::byte*>(mmap(nullptr, length + slack, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (room == MAP_FAILED)
        throw std::system_error(lastError());
    const std::size_t before = slack == 0 ? 0 : -reinterpret_cast<std::uintptr_t>(room) % hugePageBytes;
    if (mmap(room + before, length, protection, flags | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
        const std::error_code error = lastError();
        munmap(room, length + slack);
        throw std::system_error(error);
    }
    munmap(room, before);
    munmap(room + before + length, slack - before);
    return {room + before, size};
}

/// Opens the file a second time and takes a shared lock on it, or gives none.
///
/// Such a lock lasts until nothing refers to that opening, and a mapping made through it is a reference. So
/// the kernel counts the owners for us: `fork` copies the mapping, and `munmap`, `exec` and `exit` drop it.
FileDescriptor reopenWithLock(const FileDescriptor& file)
{
    const std::string path = "/proc/self/fd/" + std::to_string(file.get());
    FileDescriptor reopened(open(path.c_str(), O_RDWR | O_CLOEXEC));
    return reopened && flock(reopened.get(), LOCK_SH | LOCK_NB) == 0 ? std::move(reopened) : FileDescriptor();
}

/// Empties the file if no owner's mapping is left in any process, since only then is the exclusive lock
/// granted. `flags` may say not to wait for that.
bool emptyIfUnowned(const FileDescriptor& file, int flags)
{
    while (flock(file.get(), LOCK_EX | flags) != 0) {
        if (errno != EINTR)
            return false;
    }
    return ftruncate(file.get(), 0) == 0;
}

/// A forked child usually ends without running destructors, so a thread waits for it to let go.
void emptyLater(const FileDescriptor& file)
try {
    std::thread([copy = FileDescriptor(fcntl(file.get(), F_DUPFD_CLOEXEC, 0))] {
        emptyIfUnowned(copy, 0);
    }).detach();
} catch (const std::exception&) {
    // The pages are then freed when the last process unmaps them.
}

} // namespace

FileDescriptor createMemoryFile(std::size_t size)
{
    // A memory file counts against `ulimit -f`, and growing one past that raises a fatal signal.
    if (size > fileSizeLimit())
        return {};
    FileDescriptor file(memfd_create("satin-pixels", MFD_CLOEXEC));
    if (!file || ftruncate(file.get(), static_cast<off_t>(size)) != 0)
        return {};
    return file;
}

MemoryMapping::MemoryMapping(std::size_t size)
    : m_bytes(map(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1))
{
    madvise(m_bytes.data(), size, MADV_HUGEPAGE);
}

MemoryMapping::MemoryMapping(const FileDescriptor& file, std::size_t size, Access access)
{
    struct stat status {};
    if (fstat(file.get(), &status) != 0 || static_cast<std::size_t>(status.st_size) < size)
        throw std::system_error(std::make_error_code(std::errc::invalid_argument));

    // Without the lock nobody can tell who the last owner is, so the file is then never emptied.
    const FileDescriptor locked = access == Access::Own ? reopenWithLock(file) : FileDescriptor();
    m_bytes = map(size, access == Access::Read ? PROT_READ : PROT_READ | PROT_WRITE, MAP_SHARED,
                  locked ? locked.get() : file.get());
    if (locked)
        m_ownedFile = &file;
}

void MemoryMapping::takeHugePages(std::size_t first, std::size_t count) const
{
    // A range collapses into a huge page only if it has a small one already.
    for (std::size_t page = first; page < first + count; ++page)
        madvise(&m_bytes[page * hugePageBytes], 1, populateAdvice);
    madvise(&m_bytes[first * hugePageBytes], count * hugePageBytes, collapseAdvice);
}

MemoryMapping::~MemoryMapping()
{
    munmap(m_bytes.data(), m_bytes.size());
    if (m_ownedFile != nullptr && !emptyIfUnowned(*m_ownedFile, LOCK_NB) && m_creator == processId())
        emptyLater(*m_ownedFile);
}

} // namespace satin::platform
