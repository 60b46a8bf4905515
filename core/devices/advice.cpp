// The causes of trouble that the doctor knows, and their remedies.

#include "base/text.h"
#include "devices/doctor.h"
#include "hardware/device_traits.h"

#include <algorithm>

namespace satin {
namespace {

struct Maker {
    /// What its devices' vendor or name holds, in lower case.
    std::vector<std::string> marks;
    /// For a GPU of this maker that no driver offers.
    Message advice;
};

/// Debian 13 has no intel-opencl-icd.
Message adviceOnIntel(int debianRelease)
{
    const char* package = debianRelease >= 13 ? "mesa-opencl-icd" : "intel-opencl-icd";
    return Message("advice-intel",
                   "An Intel GPU is present, but no OpenCL runtime offers it. Install the package %1.",
                   package);
}

/// Debian 12 has no ROCm runtime, and its Mesa has only OpenCL 1.1 for AMD.
Message adviceOnAmd(int debianRelease)
{
    if (debianRelease == 12)
        return Message(
            "advice-amd-backports",
            "An AMD GPU is present, but no OpenCL runtime offers it. Debian 12's own Mesa is too old: add "
            "bookworm-backports to APT's sources, and install mesa-opencl-icd from there.");
    if (debianRelease >= 13)
        return Message("advice-amd-debian",
                       "An AMD GPU is present, but no OpenCL runtime offers it. Install the package "
                       "mesa-opencl-icd or rocm-opencl-icd.");
    return Message("advice-amd",
                   "An AMD GPU is present, but no OpenCL runtime offers it. Install the package "
                   "mesa-opencl-icd, of Mesa 23.1 or later, or AMD's ROCm OpenCL runtime.");
}

Maker makerOf(GpuMaker maker, int debianRelease)
{
    switch (maker) {
    case GpuMaker::Intel:
        return {{"intel"}, adviceOnIntel(debianRelease)};
    case GpuMaker::Amd:
        return {{"amd", "advanced micro"}, adviceOnAmd(debianRelease)};
    case GpuMaker::Nvidia:
        break;
    }
    return {{"nvidia"},
            Message("advice-nvidia",
                    "An NVIDIA GPU is present, but no OpenCL runtime offers it. Install NVIDIA's driver and "
                    "the package nvidia-opencl-icd (in non-free; on Ubuntu, libnvidia-compute). If "
                    "libnvidia-opencl.so.1 "
                    "is there already, as in many containers, name it in OCL_ICD_FILENAMES.")};
}

/// Whether any driver lists a GPU of the maker, working or not. One that is too old for Satin does not count.
bool hasRuntime(const Findings& findings, const Maker& maker)
{
    for (const DriverReport& driver : findings.drivers) {
        for (const PlatformInfo& platform : driver.platforms) {
            for (const DeviceInfo& device : platform.devices) {
                const std::string names = lowered(device.vendor + " " + device.name);
                const auto marks = [&](const std::string& mark) {
                    return names.find(mark) != std::string::npos;
                };
                if (device.type == DeviceType::Gpu && !isTooOld(device) &&
                    std::any_of(maker.marks.begin(), maker.marks.end(), marks))
                    return true;
            }
        }
    }
    return false;
}

void adviseOn(const DriverReport& driver, std::vector<Message>& advice)
{
    const DriverEntry& entry = driver.entry;
    const Message removal = entry.origin.starts_with("OCL_")
                                ? Message("advice-unset-driver", "take it out of %1", entry.origin)
                                : Message("advice-delete-driver", "delete %1", entry.origin);
    if (driver.state == DriverReport::State::Unloadable) {
        advice.push_back(Message(
            "advice-driver-unloadable",
            "%1 points at nothing that can be loaded (%2). Reinstall that driver, or %3 if it is left over.",
            entry.origin, driver.problem, removal));
    } else if (driver.state == DriverReport::State::SetAside) {
        advice.push_back(
            Message("advice-driver-broken",
                    "%1 is broken: %2. Update or reinstall it, or %3. Satin passes over it meanwhile.",
                    entry.library, driver.problem, removal));
    }
    for (const PlatformInfo& platform : driver.platforms) {
        for (const DeviceInfo& device : platform.devices) {
            // Where the GPU has no newer driver, the advice on its maker says what to install.
            if (!device.usable() && !isTooOld(device))
                advice.push_back(Message("advice-device-unusable",
                                         "\"%1\" cannot be used: %2. Update its driver, %3.", device.name,
                                         device.problem, entry.library));
        }
    }
}

Message adviceOnCpuOnly(const Hardware& hardware)
{
    if (!hardware.gpus.empty())
        return Message(
            "advice-cpu-only",
            "Only a CPU runtime is installed and working. It gives the same results as a GPU, more slowly.");
    return Message("advice-no-gpu",
                   "Only a CPU runtime is installed and working. It gives the same results as a GPU, more "
                   "slowly. No Intel, AMD or NVIDIA GPU was found, so there is nothing to install.");
}

/// There all of OpenCL comes with the graphics driver.
void adviseOnWindows(const Findings& findings, std::vector<Message>& advice)
{
    const bool hasGpu = std::ranges::count(findings.workingDevices(), DeviceType::Gpu, &DeviceInfo::type) > 0;
    const auto lacksRuntime = [&](GpuMaker gpu) { return !hasRuntime(findings, makerOf(gpu, 0)); };
    if (!hasGpu || std::ranges::any_of(findings.hardware.gpus, lacksRuntime))
        advice.push_back(Message(
            "advice-windows", "To use a graphics card, install its newest driver from NVIDIA, AMD or Intel. "
                              "Without one, Satin gives the same results, more slowly."));
}

void adviseOnLinux(const Findings& findings, std::vector<Message>& advice)
{
    if (findings.loaderProblem.code == "loader-missing")
        advice.push_back(Message("advice-loader",
                                 "The OpenCL loader is missing. Install the package ocl-icd-libopencl1."));
    for (const DriverReport& driver : findings.drivers)
        adviseOn(driver, advice);
    for (const GpuMaker gpu : findings.hardware.gpus) {
        if (const Maker maker = makerOf(gpu, findings.hardware.debianRelease); !hasRuntime(findings, maker))
            advice.push_back(maker.advice);
    }
    if (!findings.hardware.deniedNodes.empty()) {
        advice.push_back(Message(
            "advice-permission",
            "You have no permission to use %1. Run `sudo usermod -aG render,video $USER`, then log in again.",
            joined(findings.hardware.deniedNodes, ", ")));
    }

    const std::vector<DeviceInfo> working = findings.workingDevices();
    if (working.empty()) {
        advice.push_back(Message(
            "advice-pocl",
            "Every machine can have an OpenCL device: the package pocl-opencl-icd makes one of the CPU."));
    } else if (std::all_of(working.begin(), working.end(),
                           [](const DeviceInfo& device) { return device.type == DeviceType::Cpu; })) {
        advice.push_back(adviceOnCpuOnly(findings.hardware));
    }
}

} // namespace

std::vector<Message> adviceFor(const Findings& findings)
{
    std::vector<Message> advice = findings.cacheAdvice;
    if (const Message& problem = findings.loaderProblem; !problem.empty() && problem.code != "loader-missing")
        advice.push_back(
            Message("advice-worker", "Satin's worker cannot run: %1. Reinstall Satin.", problem));
    (findings.hardware.isWindows ? adviseOnWindows : adviseOnLinux)(findings, advice);
    return advice;
}

} // namespace satin
