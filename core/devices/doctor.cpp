#include "devices/doctor.h"

#include "backend/failed_kernels.h"
#include "devices/driver_set.h"
#include "devices/recovering_backend.h"

namespace satin {
namespace {

/// Runs both methods and the tally. A backend tests each program against a known answer before it uses it.
void exercise(RecoveringBackend backend)
{
    const Image source({16, 16}, {Channels::Rgb, Depth::Eight});
    Image target(source.size(), source.format());
    // A device with a failed kernel goes on working, and the report lists that kernel.
    for (const int radius : {2, 25})
        ignoringFailedKernels([&] {
            backend.apply({source, source.bounds(), target}, {{SurfaceBlur{radius}}});
        });
    ignoringFailedKernels([&] { backend.tally(source, source.bounds(), {}); });
}

} // namespace

std::vector<DeviceInfo> Findings::workingDevices() const
{
    std::vector<DeviceInfo> working;
    for (const DriverReport& driver : drivers) {
        for (const PlatformInfo& platform : driver.platforms)
            std::copy_if(platform.devices.begin(), platform.devices.end(), std::back_inserter(working),
                         std::mem_fn(&DeviceInfo::usable));
    }
    return working;
}

Findings examine(const std::shared_ptr<DriverSet>& drivers)
{
    Findings findings{.hardware = Hardware::scan()};
    try {
        findings.loader = drivers->loader();
    } catch (const Error& error) {
        findings.loaderProblem = error.message();
    }
    for (const DeviceInfo& device : drivers->devices()) {
        try {
            if (device.usable() && device.type != DeviceType::Builtin)
                exercise(RecoveringBackend(drivers, device));
        } catch (const Error& error) {
            findings.evidence[device.id] = error.details();
        }
    }
    findings.drivers = drivers->reports();
    for (const DeviceInfo& device : findings.workingDevices())
        findings.failedKernels[device.id] = drivers->failedKernelsOf(device);
    findings.cacheAdvice = drivers->kernelCache().advice();
    return findings;
}

} // namespace satin
