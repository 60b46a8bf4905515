#include "devices/hardware.h"

#include "base/folder_entries.h"
#include "base/text.h"

#include <unistd.h>

#include <algorithm>
#include <array>

namespace satin {

namespace fs = std::filesystem;

Hardware Hardware::scan(const fs::path& root)
{
    constexpr std::array pciVendors{std::pair{"0x8086", GpuMaker::Intel}, std::pair{"0x1002", GpuMaker::Amd},
                                    std::pair{"0x10de", GpuMaker::Nvidia}};
    constexpr std::string_view displayControllerClass = "0x03";

    Hardware hardware;
    const std::vector<fs::path> pciDevices = entriesOf(root / "sys/bus/pci/devices");
    for (const auto& vendor : pciVendors) {
        if (std::any_of(pciDevices.begin(), pciDevices.end(), [&](const fs::path& device) {
                return fileText(device / "class").starts_with(displayControllerClass) &&
                       fileText(device / "vendor").starts_with(vendor.first);
            }))
            hardware.gpus.push_back(vendor.second);
    }

    std::vector<fs::path> nodes = entriesOf(root / "dev/dri");
    std::erase_if(nodes,
                  [](const fs::path& node) { return !node.filename().string().starts_with("renderD"); });
    nodes.insert(nodes.end(), {root / "dev/kfd", root / "dev/nvidiactl"});
    for (const fs::path& node : nodes) {
        if (access(node.c_str(), R_OK | W_OK) != 0 && errno == EACCES)
            hardware.deniedNodes.push_back(node);
    }
    return hardware;
}

} // namespace satin
