#include "gui/settings/device_choice.h"

#include "gui/settings/preferences.h"
#include "hardware/device_traits.h"

namespace satin::gui {

DeviceChoice::DeviceChoice(Devices devices, Preferences& preferences, const std::string& choice)
    : m_devices(std::move(devices)), m_preferences(preferences),
      m_choice(choice.empty() ? preferences.device() : choice)
{
    connect(&m_job, &Job::failed, this, &DeviceChoice::reported);
    listDevices();
}

void DeviceChoice::choose(const std::string& choice)
{
    m_choice = choice;
    m_preferences.setDevice(choice);
    listDevices();
    emit choiceChanged();
}

bool DeviceChoice::lacksOpencl() const
{
    return m_list && std::none_of(m_list->begin(), m_list->end(), [](const DeviceInfo& device) {
               return device.usable() && device.type != DeviceType::Builtin;
           });
}

void DeviceChoice::refresh()
{
    m_job.start([this, devices = m_devices](const std::stop_token&) mutable { publishList(devices, false); });
}

void DeviceChoice::retry()
{
    m_job.start([this, devices = m_devices](const std::stop_token& stop) mutable {
        devices.retry();
        publishList(devices, true);
        m_job.post(stop, [this] {
            emit reported(
                lacksOpencl()
                    ? Report{Report::Kind::Note,
                             tr("No OpenCL device works. The Device Report, under Help, says why.")}
                    : Report{Report::Kind::Done, tr("The drivers were tried again, and OpenCL works.")});
        });
    });
}

void DeviceChoice::diagnose()
{
    m_job.start([this, devices = m_devices](const std::stop_token&) mutable {
        m_job.post(
            [this, report = devices.diagnose(wordingInWindow).report] { emit diagnosed(toQt(report)); });
        publishList(devices, false);
    });
}

void DeviceChoice::listDevices()
{
    // Whoever turns OpenCL off may be doing so because a driver harms the machine.
    if (m_choice != "builtin" && !m_job.isBusy())
        refresh();
}

void DeviceChoice::publishList(Devices& devices, bool reopen)
{
    m_job.post([this, reopen, found = devices.list()] {
        const bool changed = m_list && m_list != found;
        m_list = found;
        // An id that release 0.1.0 saved would not outlast the next update of Mesa or of the system's kernel.
        for (const DeviceInfo& device : found) {
            if (device.id != formerIdOf(device) && m_preferences.device() == formerIdOf(device))
                m_preferences.setDevice(device.id);
        }
        emit listChanged();
        if (reopen || changed)
            emit choiceChanged();
    });
}

} // namespace satin::gui
