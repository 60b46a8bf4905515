#pragma once

#include "base/message.h"
#include "hardware/kernel_shape.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satin {

enum class DeviceType : std::uint8_t { Gpu, Accelerator, Cpu, Builtin };

/// `gpu`, `accelerator`, `cpu` or `builtin`.
constexpr std::string_view nameOf(DeviceType type)
{
    switch (type) {
    case DeviceType::Gpu:
        return "gpu";
    case DeviceType::Accelerator:
        return "accelerator";
    case DeviceType::Cpu:
        return "cpu";
    case DeviceType::Builtin:
        break;
    }
    return "builtin";
}

/// What is known of a device. The texts come from its driver: show them as plain text.
struct DeviceInfo {
    /// Made from the platform's and the device's names, so it outlasts a change of order or a driver update.
    std::string id;
    std::string name;
    std::string platform;
    std::string vendor;
    std::string version;
    std::string driverVersion;
    DeviceType type = DeviceType::Builtin;
    int computeUnits = 0;
    int clockMegahertz = 0;
    std::uint64_t memoryBytes = 0;
    std::uint64_t largestBufferBytes = 0;
    std::uint64_t localMemoryBytes = 0;
    std::uint64_t largestWorkGroup = 0;
    /// Whether the device works in the host's memory, as CPUs and integrated GPUs do.
    bool sharesHostMemory = false;
    /// Why the device cannot be used, or empty if it can.
    Message problem;
    /// What the benchmark measured, in megapixels a second, and with which kernels. Zero if it has not run.
    double speed = 0;
    std::optional<KernelShape> shape{};

    bool usable() const { return problem.empty(); }

    bool operator==(const DeviceInfo&) const = default;
};

} // namespace satin
