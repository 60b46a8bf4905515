#include "cli/device_opening.h"

#include "base/parallel.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "devices/device_setup.h"
#include "platform/processor.h"

namespace satin::cli {
namespace {

/// Whether the built-in engine needs longer than a GPU's driver takes to start and to end: about 0.4 s.
bool isWorthADevice(std::int64_t work)
{
    const std::int64_t perCore =
        platform::canRun(platform::InstructionSet::Avx512Vnni) ? 50'000'000 : 30'000'000;
    return work > perCore * coreCount();
}

} // namespace

void DeviceOpening::start(const std::string& choice)
{
    const std::scoped_lock lock(m_mutex);
    // Where no driver is installed there is nothing to wait for, and the user should hear of that.
    m_isAwaited = lowered(trimmed(choice)) != "auto" || DeviceSetup().drivers.empty();
    if (m_isAwaited)
        open(choice);
}

void DeviceOpening::expect(std::int64_t work)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_backend.valid() && isWorthADevice(work))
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
    if (!m_isAwaited)
        return m_automatic;
    m_backend.wait();
    return *readyDevice();
}

Backend* DeviceOpening::readyDevice()
{
    const std::scoped_lock lock(m_mutex);
    if (!m_backend.valid() || isPending())
        return nullptr;
    m_used = true;
    sayNotices();
    return m_backend.get().get();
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
