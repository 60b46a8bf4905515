#include "platform/mapped_file.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>
#include <system_error>

namespace satin::platform {
namespace {

/// A signal handler may take no lock, so the mappings are listed in a fixed table of atomics.
struct Slot {
    std::atomic<bool> isTaken;
    /// Null until `size` is right, and again before the pages are unmapped.
    std::atomic<std::byte*> start;
    std::atomic<std::size_t> size;
    std::atomic<bool> hasFaulted;
};

struct Handler {
    std::array<Slot, 128> slots;
    std::size_t pageSize;
    struct sigaction previous;
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing
// else.
constinit Handler handler{};

void onBusError(int number, siginfo_t* fault, void* /*context*/)
{
    for (Slot& slot : handler.slots) {
        std::byte* start = slot.start;
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(fault->si_addr) - reinterpret_cast<std::uintptr_t>(start);
        if (start == nullptr || offset >= slot.size)
            continue;
        const std::size_t whole = offset - offset % handler.pageSize;
        slot.hasFaulted = true;
        if (mmap(start + whole, slot.size - whole, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1,
                 0) != MAP_FAILED)
            return;
    }
    // After a real fault, the instruction runs again and faults again. A signal that was sent comes only
    // once.
    sigaction(number, &handler.previous, nullptr);
    if (fault->si_code <= 0)
        raise(number);
}

void installHandler()
{
    handler.pageSize = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    struct sigaction action {};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &handler.previous);
}

std::size_t takeSlot(std::span<std::byte> pages)
{
    static std::once_flag once;
    std::call_once(once, installHandler);
    for (std::size_t index = 0; index < handler.slots.size(); ++index) {
        if (Slot& slot = handler.slots.at(index); !slot.isTaken.exchange(true)) {
            slot.hasFaulted = false;
            slot.size = pages.size();
            slot.start = pages.data();
            return index;
        }
    }
    throw std::system_error(std::make_error_code(std::errc::too_many_files_open));
}

/// All zeros if the system cannot tell.
struct stat statusOf(const InputFile& file)
{
    struct stat status {};
    fstat(file.descriptor().get(), &status);
    return status;
}

std::int64_t modificationTimeOf(const struct stat& status)
{
    // Unsigned, so that a date beyond the year 2262 only wraps.
    return static_cast<std::int64_t>(status.st_mtim.tv_sec * std::uint64_t{1'000'000'000} +
                                     status.st_mtim.tv_nsec);
}

} // namespace

MappedFile::MappedFile(const InputFile& file)
    : m_file(file), m_modified(modificationTimeOf(statusOf(file))),
      m_mapping(file.descriptor(), file.size(), MemoryMapping::Access::Read),
      m_slot(takeSlot(m_mapping.bytes()))
{
}

MappedFile::~MappedFile()
{
    Slot& slot = handler.slots[m_slot];
    slot.start = nullptr;
    slot.isTaken = false;
}

void MappedFile::releasePages() const
{
    madvise(m_mapping.bytes().data(), m_mapping.bytes().size(), MADV_DONTNEED);
}

bool MappedFile::hasChanged() const
{
    // What is cut off the last page reads as zeros without any fault.
    const struct stat status = statusOf(m_file);
    return handler.slots.at(m_slot).hasFaulted ||
           static_cast<std::size_t>(status.st_size) != bytes().size() ||
           modificationTimeOf(status) != m_modified;
}

} // namespace satin::platform
