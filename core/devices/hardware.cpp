#include "devices/hardware.h"

#include "base/text.h"
#include "platform/machine.h"
#include "platform/system.h"

#include <array>

namespace satin {

Hardware Hardware::scan(const std::filesystem::path& root)
{
    constexpr std::array pciVendors{std::pair{0x8086U, GpuMaker::Intel}, std::pair{0x1002U, GpuMaker::Amd},
                                    std::pair{0x10deU, GpuMaker::Nvidia}};
    Hardware hardware{.isWindows = platform::isWindows};
    const std::set<unsigned> present = platform::graphicsVendors(root);
    for (const auto& [vendor, maker] : pciVendors) {
        if (present.contains(vendor))
            hardware.gpus.push_back(maker);
    }
    const std::set<std::string> denied = platform::deniedGraphicsNodes(root);
    hardware.deniedNodes.assign(denied.begin(), denied.end());
    // It holds a version such as 12.11, and a name on Ubuntu and on Debian's unreleased branches.
    const std::string version = fileText(root / "etc/debian_version");
    hardware.debianRelease = parseInteger(split(version, '.').front()).value_or(0);
    return hardware;
}

} // namespace satin
