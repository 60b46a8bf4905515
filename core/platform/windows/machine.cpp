#include "platform/machine.h"

#include "platform/available_memory.h"
#include "platform/windows/handles.h"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <mutex>

namespace satin::platform {
namespace {

MEMORYSTATUSEX memoryStatus()
{
    // Wine gives zeros to a thread that asks while another is getting the first answer.
    static std::mutex asking;
    const std::scoped_lock lock(asking);
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status;
}

/// One value of each graphics adapter's driver, in capitals.
std::vector<std::string> valuesOfAdapters(const char* name)
{
    constexpr const char* adapters =
        R"(SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318})";
    std::vector<std::string> values;
    HKEY key = nullptr;
    if (RegOpenKeyExA(HKEY_LOCAL_MACHINE, adapters, 0, KEY_READ, &key) != ERROR_SUCCESS)
        return values;
    std::array<char, 256> adapter{};
    for (DWORD index = 0; RegEnumKeyA(key, index, adapter.data(), adapter.size()) == ERROR_SUCCESS; ++index) {
        std::array<char, 256> value{};
        DWORD size = value.size();
        if (RegGetValueA(key, adapter.data(), name, RRF_RT_REG_SZ, nullptr, value.data(), &size) ==
            ERROR_SUCCESS)
            values.emplace_back(_strupr(value.data()));
    }
    RegCloseKey(key);
    return values;
}

} // namespace

int usableCoreCount()
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    // A process that spans several groups of 64 has no mask.
    return allowed != 0 ? std::popcount(allowed)
                        : std::max(1, static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)));
}

std::uint64_t physicalMemoryBytes()
{
    return memoryStatus().ullTotalPhys;
}

std::uint64_t availableMemoryBytes(const std::filesystem::path& /*root*/)
{
    // Despite its name, this is all that the process can still commit, in memory and on the disk.
    return memoryStatus().ullAvailPageFile;
}

void releaseFreedMemory()
{
    _heapmin();
}

std::string kernelDriverVersions()
{
    std::string versions;
    for (const std::string& version : valuesOfAdapters("DriverVersion"))
        versions += version + ' ';
    return versions;
}

std::set<unsigned> graphicsVendors(const std::filesystem::path& /*root*/)
{
    std::set<unsigned> vendors;
    for (const std::string& device : valuesOfAdapters("MatchingDeviceId")) {
        if (constexpr std::string_view start = R"(PCI\VEN_)"; device.starts_with(start))
            vendors.insert(std::strtoul(&device[start.size()], nullptr, 16));
    }
    return vendors;
}

std::set<std::string> deniedGraphicsNodes(const std::filesystem::path& /*root*/)
{
    return {};
}

} // namespace satin::platform
