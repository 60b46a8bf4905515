#include "hardware/device_traits.h"

#include "base/hash.h"
#include "base/text.h"

#include <algorithm>
#include <array>

namespace satin {
namespace {

/// Mesa ends a name like this: `AMD Radeon RX 6600 (radeonsi, navi23, LLVM 19.1.7, DRM 3.61, 6.12.38-amd64)`.
/// This is where that part starts, or the name's end.
std::size_t versionsIn(std::string_view name)
{
    const std::size_t start = name.rfind(" (");
    const auto holds = [&](std::string_view word) {
        return name.find(word, start) != std::string_view::npos;
    };
    return holds("LLVM ") || holds("DRM ") ? start : name.size();
}

std::string idFrom(const DeviceInfo& device, const std::string& name)
{
    return std::string(nameOf(device.type)) + "-" + hashOf(device.platform + "\n" + name).substr(10);
}

} // namespace

std::string idOf(const DeviceInfo& device)
{
    return idFrom(device, device.name.substr(0, versionsIn(device.name)));
}

std::string formerIdOf(const DeviceInfo& device)
{
    return idFrom(device, device.name);
}

bool isAmdApu(const DeviceInfo& device)
{
    // The beginnings of Mesa's names for those chips.
    constexpr std::array chips{"kaveri",  "kabini",  "carrizo",   "stoney",  "raven",
                               "renoir",  "vangogh", "rembrandt", "raphael", "phoenix",
                               "gfx1036", "gfx1103", "gfx115",    "strix",   "krackan"};
    const std::string versions = lowered(device.name.substr(versionsIn(device.name)));
    return std::ranges::any_of(chips,
                               [&](const char* chip) { return versions.find(chip) != std::string::npos; });
}

bool isTooOld(const DeviceInfo& device)
{
    return device.version.starts_with("OpenCL 1.0") || device.version.starts_with("OpenCL 1.1");
}

std::vector<KernelShape> usualShapesFor(const DeviceInfo& device)
{
    using enum KernelShape;
    // Mesa's software device is a CPU that acts as a GPU: work-items become vector lanes, and branches masks.
    // The CPU's shape has so many of those that LLVM's code generator takes many minutes over it.
    if (device.name.starts_with("llvmpipe"))
        return {GpuNarrow};
    if (device.type == DeviceType::Cpu)
        return {Cpu};
    if (lowered(device.vendor).starts_with("nvidia"))
        return {GpuWide, GpuNarrow};
    return {GpuNarrow, GpuWide};
}

} // namespace satin
