#include "devices/backend_pool.h"

#include "base/text.h"
#include "platform/this_process.h"

#include <algorithm>
#include <exception>
#include <mutex>

namespace satin {
namespace {

/// Each may hold a worker, and pictures on its device.
constexpr std::size_t mostIdle = 8;
/// The built-in engine takes about a quarter of a second over this on two cores. It does not grow with the
/// cores, since a device that is started serves the later calls too.
constexpr std::int64_t largestSmallJob = 64'000'000;

} // namespace

struct BackendPool::Entry {
    std::string choice;
    OnFailure onFailure;
    /// Its own, so that aborting one loan leaves the others alone.
    Devices devices;
    std::vector<Notice> notices;
    std::unique_ptr<Backend> backend;
};

/// The idle backends of one process.
struct BackendPool::Shelf {
    const platform::ProcessId owner = platform::processId();
    std::mutex mutex;
    /// The most recently used first. It has room for `mostIdle`, so that giving one back cannot fail.
    std::vector<std::unique_ptr<Entry>> entries;
};

BackendPool::Loan::Loan(Shelf& shelf, std::unique_ptr<Entry> entry)
    : m_shelf(shelf), m_entry(std::move(entry)), m_exceptionsBefore(std::uncaught_exceptions())
{
}

BackendPool::Loan::~Loan()
{
    if (m_isAborted || std::uncaught_exceptions() > m_exceptionsBefore ||
        m_shelf.owner != platform::processId())
        return;
    // Ending a worker takes time, so that waits until the lock is released.
    std::unique_ptr<Entry> evicted;
    const std::scoped_lock lock(m_shelf.mutex);
    if (m_shelf.entries.size() == mostIdle) {
        evicted = std::move(m_shelf.entries.back());
        m_shelf.entries.pop_back();
    }
    m_shelf.entries.insert(m_shelf.entries.begin(), std::move(m_entry));
}

Backend& BackendPool::Loan::backend()
{
    Entry& entry = *m_entry;
    if (!entry.backend) {
        entry.backend = entry.devices.open(
            entry.choice, [&entry](const Notice& notice) { entry.notices.push_back(notice); },
            entry.onFailure);
    }
    return *entry.backend;
}

bool BackendPool::Loan::isBuiltin() const
{
    return m_entry->choice == "builtin";
}

std::vector<Notice> BackendPool::Loan::takeNotices()
{
    return std::exchange(m_entry->notices, {});
}

void BackendPool::Loan::abort()
{
    m_isAborted = true;
    m_entry->devices.shutDown();
}

BackendPool::~BackendPool()
{
    if (Shelf* last = m_shelf; last != nullptr && last->owner == platform::processId())
        delete last;
}

BackendPool::Shelf& BackendPool::shelf()
{
    // A parent's shelf is left as it lies, since another thread may have been changing it at the fork.
    Shelf* current = m_shelf;
    if (current != nullptr && current->owner == platform::processId())
        return *current;
    auto fresh = std::make_unique<Shelf>();
    fresh->entries.reserve(mostIdle);
    return m_shelf.compare_exchange_strong(current, fresh.get()) ? *fresh.release() : *current;
}

BackendPool::Loan BackendPool::borrow(std::string_view choice, std::int64_t work)
{
    std::string name = lowered(trimmed(choice));
    if (name == "auto" && work <= largestSmallJob)
        name = "builtin";
    Shelf& idle = shelf();
    {
        const std::scoped_lock lock(idle.mutex);
        const auto found = std::ranges::find(idle.entries, name, &Entry::choice);
        if (found != idle.entries.end()) {
            std::unique_ptr<Entry> entry = std::move(*found);
            idle.entries.erase(found);
            return {idle, std::move(entry)};
        }
    }
    return {idle, std::make_unique<Entry>(Entry{name, m_onFailure})};
}

} // namespace satin
