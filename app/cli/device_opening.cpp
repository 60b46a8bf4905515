#include "cli/device_opening.h"

#include "cli/terminal.h"

namespace satin::cli {

void DeviceOpening::start(const std::string& choice)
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
    m_backend.wait();
    const std::scoped_lock lock(m_mutex);
    m_used = true;
    sayNotices();
    return *m_backend.get();
}

bool DeviceOpening::isPending() const
{
    return m_backend.valid() && m_backend.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void DeviceOpening::sayNotices()
{
    for (const Notice& notice : std::exchange(m_notices, {}))
        say(notice.message, notice.details);
}

} // namespace satin::cli
