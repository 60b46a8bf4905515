#include "gui/preview/preview_device.h"

namespace satin::gui {

PreviewDevice::PreviewDevice(Devices devices)
    : m_devices(std::move(devices)), m_standIn(std::make_shared<SharedBackend>())
{
    m_standIn->backend = m_devices.open("builtin");
    // A device whose kernels are cached is ready sooner than this, and should have the cores to itself.
    m_patience.setInterval(std::chrono::milliseconds(500));
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, [this] { handOut(m_standIn); });
    connect(&m_job, &Job::failed, this, [this](const Report& message) {
        emit reported(message);
        open("builtin");
    });
}

void PreviewDevice::open(const std::string& choice)
{
    m_choice = choice;
    m_chosen = std::make_shared<SharedBackend>();
    start();
}

void PreviewDevice::prepareFor(PixelFormat format)
{
    if (std::exchange(m_format, format) != format && m_chosen)
        start();
}

void PreviewDevice::start()
{
    if (!usesStandIn()) {
        m_current.reset();
        m_patience.start();
    }
    const auto notify = [this](const Notice& notice) {
        m_job.post([this, notice] { emit reported(reportOf(notice)); });
    };
    m_job.start(
        [this, notify, chosen = m_chosen, choice = m_choice, format = m_format](const std::stop_token& stop) {
            {
                const std::scoped_lock lock(chosen->mutex);
                if (!chosen->backend)
                    chosen->backend = m_devices.open(choice, notify, OnFailure::MoveOn);
                if (format && !stop.stop_requested())
                    chosen->backend->prepare(*format);
            }
            m_job.post(stop, [this] {
                m_job.cancel(); // No longer starting, for those who hear of the change.
                handOut(m_chosen);
            });
        });
}

void PreviewDevice::handOut(const std::shared_ptr<SharedBackend>& backend)
{
    m_patience.stop();
    m_current = backend;
    emit changed();
}

} // namespace satin::gui
