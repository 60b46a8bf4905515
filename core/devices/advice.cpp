// The causes of trouble that the doctor knows, and their remedies.

#include "base/text.h"
#include "devices/doctor.h"

#include <algorithm>

namespace satin {
namespace {

struct Maker {
    std::string name;
    /// What its devices' vendor or name holds, in lower case.
    std::vector<std::string> marks;
    std::string remedy;
};

Maker makerOf(GpuMaker maker)
{
    switch (maker) {
    case GpuMaker::Intel:
        return {"Intel", {"intel"}, "Install the package intel-opencl-icd."};
    case GpuMaker::Amd:
        return {"AMD",
                {"amd", "advanced micro"},
                "Install the package mesa-opencl-icd (and set RUSTICL_ENABLE=radeonsi where Mesa is 23.1 or "
                "later), or AMD's ROCm OpenCL runtime."};
    case GpuMaker::Nvidia:
        break;
    }
    return {"NVIDIA",
            {"nvidia"},
            "Install NVIDIA's driver and the package nvidia-opencl-icd (on Ubuntu, libnvidia-compute). If "
            "libnvidia-opencl.so.1 is there already, as in many containers, name it in OCL_ICD_FILENAMES."};
}

/// Whether any driver lists a GPU of the maker, working or not.
bool hasRuntime(const Findings& findings, const Maker& maker)
{
    for (const DriverReport& driver : findings.drivers) {
        for (const PlatformInfo& platform : driver.platforms) {
            for (const DeviceInfo& device : platform.devices) {
                const std::string names = lowered(device.vendor + " " + device.name);
                const auto marks = [&](const std::string& mark) {
                    return names.find(mark) != std::string::npos;
                };
                if (device.type == DeviceType::Gpu &&
                    std::any_of(maker.marks.begin(), maker.marks.end(), marks))
                    return true;
            }
        }
    }
    return false;
}

void adviseOn(const DriverReport& driver, std::vector<std::string>& advice)
{
    const DriverEntry& entry = driver.entry;
    const std::string removal =
        entry.origin.starts_with("OCL_") ? "take it out of " + entry.origin : "delete " + entry.origin;
    if (driver.state == DriverReport::State::Unloadable) {
        advice.push_back(entry.origin + " points at nothing that can be loaded (" + driver.problem +
                         "). Reinstall that driver, or " + removal + " if it is left over.");
    } else if (driver.state == DriverReport::State::SetAside) {
        advice.push_back(entry.library + " is broken: " + driver.problem + ". Update or reinstall it, or " +
                         removal + ". Satin passes over it meanwhile.");
    }
    for (const PlatformInfo& platform : driver.platforms) {
        for (const DeviceInfo& device : platform.devices) {
            if (!device.usable())
                advice.push_back("\"" + device.name + "\" cannot be used: " + device.problem +
                                 ". Update its driver, " + entry.library + ".");
        }
    }
}

} // namespace

std::vector<std::string> adviceFor(const Findings& findings)
{
    std::vector<std::string> advice;
    if (findings.loaderProblem.find("libOpenCL") != std::string::npos)
        advice.emplace_back("The OpenCL loader is missing. Install the package ocl-icd-libopencl1.");
    else if (!findings.loaderProblem.empty())
        advice.push_back("Satin's worker cannot run: " + findings.loaderProblem + ". Reinstall Satin.");

    for (const DriverReport& driver : findings.drivers)
        adviseOn(driver, advice);
    for (const GpuMaker gpu : findings.hardware.gpus) {
        if (const Maker maker = makerOf(gpu); !hasRuntime(findings, maker))
            advice.push_back("An " + maker.name + " GPU is present, but no OpenCL runtime offers it. " +
                             maker.remedy);
    }
    if (!findings.hardware.deniedNodes.empty()) {
        advice.push_back("You have no permission to use " + joined(findings.hardware.deniedNodes, ", ") +
                         ". Run `sudo usermod -aG render,video $USER`, then log in again.");
    }

    const std::vector<DeviceInfo> working = findings.workingDevices();
    if (working.empty()) {
        advice.emplace_back(
            "Every machine can have an OpenCL device: the package pocl-opencl-icd makes one of the CPU.");
    } else if (std::all_of(working.begin(), working.end(),
                           [](const DeviceInfo& device) { return device.type == DeviceType::Cpu; })) {
        advice.push_back(std::string("Only a CPU runtime is installed and working. It gives the same results "
                                     "as a GPU, more slowly.") +
                         (findings.hardware.gpus.empty()
                              ? " No Intel, AMD or NVIDIA GPU was found, so there is nothing to install."
                              : ""));
    }
    return advice;
}

} // namespace satin
