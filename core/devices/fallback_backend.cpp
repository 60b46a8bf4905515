#include "devices/fallback_backend.h"

#include "backend/failed_kernels.h"

namespace satin {
namespace {

/// The built-in engine is never passed over, so there is always one.
DeviceInfo bestDevice(DriverSet& drivers, const std::vector<std::string>& passedOver)
{
    const std::vector<DeviceInfo> devices = drivers.devices();
    return *std::ranges::find_if(devices, [&](const DeviceInfo& device) {
        return device.usable() && std::ranges::count(passedOver, device.id) == 0;
    });
}

} // namespace

FallbackBackend::FallbackBackend(std::shared_ptr<DriverSet> drivers, const Start& first, NoticeHandler notify,
                                 std::vector<std::string> passedOver)
    : m_drivers(std::move(drivers)), m_notify(std::move(notify)), m_passedOver(std::move(passedOver))
{
    try {
        m_current = first();
    } catch (const Error& error) {
        moveOn(error);
    }
}

void FallbackBackend::moveOn(Error error)
{
    while (error.kind() == Error::Kind::Device && !m_drivers->isShutDown()) {
        // A device that fails is set aside, so the best one is never the same twice.
        const DeviceInfo next = bestDevice(*m_drivers, m_passedOver);
        const Message news =
            next.type == DeviceType::Builtin
                ? Message("continuing-without-opencl",
                          "%1; continuing without OpenCL, on the built-in engine", error.message())
                : Message("continuing-on-device", "%1; continuing on \"%2\"", error.message(), next.name);
        m_notify(Notice::of(news, error.details()));
        try {
            m_current = startDevice(m_drivers, next);
            return;
        } catch (const Error& another) {
            error = another;
        }
    }
    throw Error(error);
}

FallbackBackend& FallbackBackend::standInFor(const Error& error)
{
    if (!m_standIn) {
        std::vector<std::string> passedOver = m_passedOver;
        passedOver.push_back(m_current->device().id);
        const DeviceInfo next = bestDevice(*m_drivers, passedOver);
        m_notify(
            Notice::of(Message("settings-go-elsewhere", "%1; \"%2\" takes them", error.message(), next.name),
                       error.details()));
        m_standIn = std::make_unique<FallbackBackend>(
            m_drivers, [&] { return startDevice(m_drivers, next); }, m_notify, passedOver);
    }
    return *m_standIn;
}

Milliseconds FallbackBackend::persist(const Call& call)
{
    m_usedStandIn = false;
    for (const Stopwatch watch;;) {
        try {
            const Milliseconds lost = watch.elapsed();
            call(*m_current);
            return lost;
        } catch (const Error& error) {
            if (isAboutFailedKernels(error)) {
                FallbackBackend& standIn = standInFor(error);
                m_usedStandIn = true;
                const Milliseconds lost = watch.elapsed();
                return lost + standIn.persist(call);
            }
            moveOn(error);
        }
    }
}

} // namespace satin
