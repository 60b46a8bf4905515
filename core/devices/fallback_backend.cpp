#include "devices/fallback_backend.h"

namespace satin {

FallbackBackend::FallbackBackend(std::shared_ptr<DriverSet> drivers, const Start& first, NoticeHandler notify)
    : m_drivers(std::move(drivers)), m_notify(std::move(notify))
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
        const DeviceInfo next = m_drivers->devices().front();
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

Milliseconds FallbackBackend::persist(const Call& call)
{
    for (const Stopwatch watch;;) {
        try {
            const Milliseconds lost = watch.elapsed();
            call(*m_current);
            return lost;
        } catch (const Error& error) {
            moveOn(error);
        }
    }
}

} // namespace satin
