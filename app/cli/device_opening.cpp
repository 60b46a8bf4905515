#include "cli/device_opening.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "devices/backend_pool.h"
#include "devices/device_setup.h"

namespace satin::cli {

void DeviceOpening::start(const std::string& choice)
{
    const std::scoped_lock lock(m_mutex);
    // Where no driver is installed there is nothing to wait for, and the user should hear of that.
    if (lowered(trimmed(choice)) != "auto" || DeviceSetup().drivers.empty())
        open(choice);
}

void DeviceOpening::expect(std::int64_t work)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_backend.valid() && !isSmallJob(work))
        open("auto");
}

void DeviceOpening::open(const std::string& choice)
{
    m_backend = std::async(std::launch::async, [this, choice] {
        return Devices().open(choice, [this](const Notice& notice) {
            const std::scoped_lock lock(m_mutex);
            m_notices.push_back(notice);
            if (m_used)
                sayNotices();
        });
    });
}

Backend& DeviceOpening::backend()
{
    std::unique_lock lock(m_mutex);
    const auto opening = m_backend;
    if (!opening.valid())
        return m_builtin;
    lock.unlock();
    opening.wait();
    lock.lock();
    m_used = true;
    sayNotices();
    return *opening.get();
}

bool DeviceOpening::isPending() const
{
    return m_backend.valid() && m_backend.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void DeviceOpening::sayNotices()
{
    for (const Notice& notice : std::exchange(m_notices, {}))
        say(notice.message.text(), notice.details);
}

} // namespace satin::cli
