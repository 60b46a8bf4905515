#include "devices/recovering_backend.h"

#include "backend/failed_kernels.h"

namespace satin {
namespace {

/// The built-in engine never fails and is never passed over, so there is always one.
DeviceInfo bestDevice(DriverSet& drivers, std::span<const GuardedDevice> passedOver)
{
    const std::vector<DeviceInfo> devices = drivers.devices();
    return *std::ranges::find_if(devices, [&](const DeviceInfo& device) {
        return device.usable() && std::ranges::none_of(passedOver, [&](const GuardedDevice& other) {
                   return other.info().id == device.id;
               });
    });
}

bool anotherDeviceHelps(const Error& failure, const DriverSet& drivers)
{
    return failure.kind() == Error::Kind::Device && !drivers.isShutDown();
}

Notice continuingOn(const DeviceInfo& next, const Error& failure)
{
    return {next.type == DeviceType::Builtin
                ? Message("continuing-without-opencl",
                          "%1; continuing without OpenCL, on the built-in engine", failure.message())
                : Message("continuing-on-device", "%1; continuing on \"%2\"", failure.message(), next.name),
            failure.details()};
}

} // namespace

RecoveringBackend::RecoveringBackend(std::shared_ptr<DriverSet> drivers, const DeviceInfo& first,
                                     OnFailure onFailure, NoticeHandler notify)
    : m_drivers(std::move(drivers)), m_onFailure(onFailure), m_notify(std::move(notify))
{
    m_devices.emplace_back(*m_drivers, first, m_notify);
    persist([](Backend&) {});
}

std::unique_ptr<Backend> RecoveringBackend::after(const Error& failure,
                                                  const std::shared_ptr<DriverSet>& drivers,
                                                  const NoticeHandler& notify)
{
    if (!anotherDeviceHelps(failure, *drivers))
        throw Error(failure);
    const DeviceInfo next = bestDevice(*drivers, {});
    notify(continuingOn(next, failure));
    return std::make_unique<RecoveringBackend>(drivers, next, OnFailure::MoveOn, notify);
}

void RecoveringBackend::persist(const GuardedDevice::Call& call)
{
    for (m_current = 0;;) {
        try {
            return m_devices[m_current].run(call);
        } catch (const KernelsFailed& failure) {
            if (m_onFailure == OnFailure::Stop)
                throw;
            if (m_current + 1 == m_devices.size()) {
                const DeviceInfo next = bestDevice(*m_drivers, m_devices);
                m_notify(
                    {Message("settings-go-elsewhere", "%1; \"%2\" takes them", failure.message(), next.name),
                     failure.details()});
                m_devices.emplace_back(*m_drivers, next, m_notify);
            }
            ++m_current;
        } catch (const Error& failure) {
            if (m_onFailure == OnFailure::Stop || !anotherDeviceHelps(failure, *m_drivers))
                throw;
            // A device that fails is set aside, so the best one is never the same twice.
            const DeviceInfo next = bestDevice(*m_drivers, devicesBefore(m_current));
            m_notify(continuingOn(next, failure));
            m_devices.erase(m_devices.begin() + static_cast<std::ptrdiff_t>(m_current), m_devices.end());
            m_devices.emplace_back(*m_drivers, next, m_notify);
        }
    }
}

void RecoveringBackend::prepare(PixelFormat format)
{
    persist([&](Backend& backend) { backend.prepare(format); });
}

Timing RecoveringBackend::apply(const HostTask& task, const Chain& effects)
{
    const Stopwatch watch;
    Timing timing;
    persist([&](Backend& backend) {
        timing = {.setup = watch.elapsed()};
        timing += backend.apply(task, effects);
    });
    return timing;
}

Tally RecoveringBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    Tally counts;
    persist([&](Backend& backend) { counts = backend.tally(source, rect, settings); });
    return counts;
}

Waveform RecoveringBackend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    Waveform counts;
    persist([&](Backend& backend) { counts = backend.waveform(source, rect, settings); });
    return counts;
}

} // namespace satin
