#include "platform/machine.h"

#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sys/auxv.h>
#include <thread>
#include <vector>

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

/// Nothing if the folder cannot be read.
std::vector<fs::path> entriesIn(const fs::path& folder)
{
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        entries.push_back(entry->path());
    return entries;
}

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

bool hasArmDotProducts()
{
#ifdef __aarch64__
    return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#else
    return false;
#endif
}

std::uint64_t physicalMemoryBytes()
{
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::string kernelRelease()
{
    utsname system{};
    return uname(&system) == 0 ? system.release : "";
}

std::set<unsigned> graphicsVendors(const fs::path& root)
{
    // The first of the three bytes of a PCI class code.
    constexpr unsigned displayController = 0x03;
    std::set<unsigned> vendors;
    for (const fs::path& device : entriesIn(root / "sys/bus/pci/devices")) {
        if (hexadecimalIn(device / "class") >> 16 == displayController)
            vendors.insert(hexadecimalIn(device / "vendor"));
    }
    return vendors;
}

std::set<std::string> deniedGraphicsNodes(const fs::path& root)
{
    std::vector<fs::path> nodes = entriesIn(root / "dev/dri");
    std::erase_if(nodes,
                  [](const fs::path& node) { return !node.filename().string().starts_with("renderD"); });
    nodes.insert(nodes.end(), {root / "dev/kfd", root / "dev/nvidiactl"});
    std::set<std::string> denied;
    for (const fs::path& node : nodes) {
        if (access(node.c_str(), R_OK | W_OK) != 0 && errno == EACCES)
            denied.insert(node);
    }
    return denied;
}

} // namespace satin::platform
