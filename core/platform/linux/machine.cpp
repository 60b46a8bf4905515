#include "platform/machine.h"

#include "platform/folders.h"

#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <thread>
#include <vector>

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

unsigned hexadecimalIn(const fs::path& file)
{
    unsigned number = 0;
    std::ifstream(file) >> std::hex >> number;
    return number;
}

} // namespace

int usableCoreCount()
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return std::max(1, CPU_COUNT(&allowed));
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::uint64_t physicalMemoryBytes()
{
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::string kernelDriverVersions()
{
    utsname system{};
    return uname(&system) == 0 ? system.release : "";
}

std::set<unsigned> graphicsVendors(const fs::path& root)
{
    // The first of the three bytes of a PCI class code.
    constexpr unsigned displayController = 0x03;
    std::set<unsigned> vendors;
    std::error_code ignored;
    for (const FolderEntry& device : listFolder(root / "sys/bus/pci/devices", ignored)) {
        if (hexadecimalIn(device.path / "class") >> 16 == displayController)
            vendors.insert(hexadecimalIn(device.path / "vendor"));
    }
    return vendors;
}

std::set<std::string> deniedGraphicsNodes(const fs::path& root)
{
    std::vector nodes{root / "dev/kfd", root / "dev/nvidiactl"};
    std::error_code ignored;
    for (const FolderEntry& node : listFolder(root / "dev/dri", ignored)) {
        if (node.path.filename().string().starts_with("renderD"))
            nodes.push_back(node.path);
    }
    std::set<std::string> denied;
    for (const fs::path& node : nodes) {
        if (access(node.c_str(), R_OK | W_OK) != 0 && errno == EACCES)
            denied.insert(node);
    }
    return denied;
}

} // namespace satin::platform
