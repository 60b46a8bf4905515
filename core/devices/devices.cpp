#include "devices/devices.h"

#include "base/error.h"
#include "builtin/builtin_backend.h"

namespace satin {

Devices::Devices() = default;

std::vector<DeviceInfo> Devices::list()
{
    return {BuiltinBackend::info()};
}

std::unique_ptr<Backend> Devices::open(std::string_view choice, NoticeHandler, OnFailure onFailure)
{
    if (choice != "auto" && choice != "all" && choice != "builtin" && onFailure == OnFailure::Stop)
        throw Error(Error::Kind::Device,
                    "no device matches \"" + std::string(choice) + "\"; `satin-cli devices` lists them");
    return std::make_unique<BuiltinBackend>();
}

void Devices::retry() {}

Diagnosis Devices::diagnose()
{
    return {"Only the built-in engine is available.\n", false};
}

} // namespace satin
