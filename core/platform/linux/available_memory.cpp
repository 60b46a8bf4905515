#include "platform/available_memory.h"

#include "platform/this_process.h"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <map>
#include <sstream>

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// Where one version of control groups keeps a group's memory figures.
struct ControlGroupFiles {
    /// As /proc/self/cgroup names the hierarchy, between two colons.
    const char* controller;
    const char* mount;
    const char* limit;
    const char* usage;
    /// The start of the names in memory.stat that count the group with its descendants.
    const char* total;
};

constexpr std::array controlGroupVersions{
    ControlGroupFiles{"::", "sys/fs/cgroup", "memory.max", "memory.current", ""},
    ControlGroupFiles{":memory:", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
                      "total_"}};

/// Reads lines such as `MemAvailable: 1024 kB` and `active_file 4096`, and gives their figures in bytes.
std::map<std::string, std::uint64_t> figuresIn(const fs::path& file)
{
    std::map<std::string, std::uint64_t> figures;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        std::string name;
        if (std::uint64_t number = 0; std::istringstream(line) >> name >> number)
            figures[name] = line.ends_with("kB") ? number * 1024 : number;
    }
    return figures;
}

/// A missing file, or the word `max`, gives `otherwise`.
std::uint64_t numberIn(const fs::path& file, std::uint64_t otherwise)
{
    std::uint64_t number = 0;
    return std::ifstream(file) >> number ? number : otherwise;
}

std::uint64_t leftOf(std::uint64_t limit, std::uint64_t used)
{
    return limit - std::min(limit, used);
}

std::uint64_t leftInGroup(const fs::path& group, const ControlGroupFiles& files)
{
    const std::uint64_t limit = numberIn(group / files.limit, unlimited);
    if (limit == unlimited)
        return unlimited;
    auto figures = figuresIn(group / "memory.stat");
    const std::string total = files.total;
    const std::uint64_t cached = figures[total + "active_file"] + figures[total + "inactive_file"];
    return leftOf(limit, leftOf(numberIn(group / files.usage, 0), cached));
}

/// Any group from the root down to this process's own may set a limit. A container sees its own as the root.
std::uint64_t leftInControlGroups(const fs::path& root)
{
    std::uint64_t left = unlimited;
    std::ifstream lines(root / "proc/self/cgroup");
    for (std::string line; std::getline(lines, line);) {
        for (const ControlGroupFiles& files : controlGroupVersions) {
            const std::string_view controller = files.controller;
            const std::size_t at = line.find(controller);
            if (at == std::string::npos)
                continue;
            fs::path group = root / files.mount;
            left = std::min(left, leftInGroup(group, files));
            for (const fs::path& name : fs::path(line.substr(at + controller.size())).relative_path())
                left = std::min(left, leftInGroup(group /= name, files));
        }
    }
    return left;
}

} // namespace

std::uint64_t availableMemoryBytes(const fs::path& root)
{
    auto system = figuresIn(root / "proc/meminfo");
    auto process = figuresIn(root / "proc/self/status");
    const std::vector<std::uint64_t> limits = memoryLimits();
    return std::min(
        {system.contains("MemAvailable:") ? system["MemAvailable:"] + system["SwapFree:"] : unlimited,
         leftInControlGroups(root), leftOf(limits.at(0), process["VmSize:"]),
         leftOf(limits.at(1), process["VmData:"])});
}

void releaseFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace satin::platform
