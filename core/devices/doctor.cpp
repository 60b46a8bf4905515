#include "devices/doctor.h"

#include "builtin/builtin_backend.h"
#include "devices/driver_set.h"
#include "devices/guarded_backend.h"

#include <sstream>

namespace satin {
namespace {

/// Runs both methods and the tally. A backend tests each program against a known answer before it uses it.
void exercise(Backend& backend)
{
    const Image source({16, 16}, {});
    Image target(source.size(), source.format());
    for (const int radius : {2, 25})
        backend.blur(source, source.bounds(), {.radius = radius}, target);
    backend.tally(source, source.bounds(), {});
}

std::string indented(const std::string& text, const std::string& margin)
{
    std::istringstream lines(text);
    std::string result;
    for (std::string line; std::getline(lines, line);)
        result.append(margin).append(line).append("\n");
    return result;
}

/// A list item of lines that fit a terminal.
std::string bulleted(const std::string& text)
{
    constexpr std::size_t width = 78;
    std::istringstream words(text);
    std::string result;
    std::string line = "  -";
    for (std::string word; words >> word; line += " " + word) {
        if (line.size() + word.size() >= width)
            result += std::exchange(line, "   ") + "\n";
    }
    return result + line + "\n";
}

std::string sizeText(std::uint64_t bytes)
{
    // The largest unit in which the size is whole, or has two digits.
    const auto suits = [&](int shift) { return bytes >> shift >= 10 || bytes >> shift << shift == bytes; };
    const int shift = suits(30) ? 30 : suits(20) ? 20 : 10;
    return std::to_string(bytes >> shift) + (shift == 30 ? " GiB" : shift == 20 ? " MiB" : " KiB");
}

std::string deviceText(const DeviceInfo& device, const Findings& findings)
{
    using std::to_string;
    std::string text =
        "Id:      " + device.id + "\nType:    " + std::string(nameOf(device.type)) + ", by " + device.vendor +
        "\nVersion: " + device.version + "\nDriver:  " + device.driverVersion +
        "\nLimits:  " + to_string(device.computeUnits) + " compute units at " +
        to_string(device.clockMegahertz) + " MHz, work-groups of " + to_string(device.largestWorkGroup) +
        "\nMemory:  " + sizeText(device.memoryBytes) + ", " + sizeText(device.largestBufferBytes) +
        " in one buffer, " + sizeText(device.localMemoryBytes) + " local" +
        "\nKnown-answer test: " + (device.usable() ? "passed" : "FAILED: " + device.problem) + "\n";
    if (const auto evidence = findings.evidence.find(device.id); evidence != findings.evidence.end())
        text += indented(evidence->second, "  | ");
    return "Device: " + device.name + "\n" + indented(text, "  ");
}

std::string stateText(const DriverReport& driver)
{
    switch (driver.state) {
    case DriverReport::State::Working:
        return "loaded";
    case DriverReport::State::NoDevices:
        return "loaded, but " + driver.problem;
    case DriverReport::State::Unloadable:
        return "cannot be loaded: " + driver.problem;
    case DriverReport::State::SetAside:
        return "set aside: " + driver.problem;
    case DriverReport::State::NoWorker:
        break;
    }
    return "not tried: " + driver.problem;
}

std::string driverText(const DriverReport& driver, const Findings& findings)
{
    std::string text = "Library: " + driver.entry.library + "\nState:   " + stateText(driver) + "\n" +
                       indented(driver.details, "  | ");
    for (const PlatformInfo& platform : driver.platforms) {
        text += "Platform: " + platform.name + "\n  Version: " + platform.version + "\n";
        if (!platform.problem.empty())
            text += "  Problem: " + platform.problem + "\n";
        for (const DeviceInfo& device : platform.devices)
            text += indented(deviceText(device, findings), "  ");
    }
    return "Driver: " + driver.entry.origin + "\n" + indented(text, "  ");
}

} // namespace

std::vector<DeviceInfo> Findings::workingDevices() const
{
    std::vector<DeviceInfo> working;
    for (const DriverReport& driver : drivers) {
        for (const PlatformInfo& platform : driver.platforms)
            std::copy_if(platform.devices.begin(), platform.devices.end(), std::back_inserter(working),
                         std::mem_fn(&DeviceInfo::usable));
    }
    return working;
}

Findings examine(const std::shared_ptr<DriverSet>& drivers)
{
    Findings findings{.hardware = Hardware::scan()};
    try {
        findings.loader = drivers->loader();
    } catch (const Error& error) {
        findings.loaderProblem = error.what();
    }
    for (const DeviceInfo& device : drivers->devices()) {
        try {
            if (device.usable() && device.type != DeviceType::Builtin)
                exercise(*startDevice(drivers, device));
        } catch (const Error& error) {
            findings.evidence[device.id] = error.details();
        }
    }
    findings.drivers = drivers->reports();
    return findings;
}

std::string writeReport(const Findings& findings)
{
    std::string report = "Satin " SATIN_VERSION "\n\nOpenCL loader: " +
                         (findings.loader.empty() ? findings.loaderProblem : findings.loader) + "\n\n";
    if (findings.drivers.empty())
        report += "No OpenCL driver is registered.\n\n";
    for (const DriverReport& driver : findings.drivers)
        report += driverText(driver, findings) + "\n";
    report +=
        "Built-in engine: ready, on " + std::to_string(BuiltinBackend::info().computeUnits) + " threads\n\n";

    report += findings.openclWorks() ? "OpenCL works.\n"
                                     : "No OpenCL device works. Satin runs without OpenCL, on its built-in "
                                       "engine,\nwith the same results.\n";
    for (const std::string& advice : adviceFor(findings))
        report += bulleted(advice);
    return report;
}

} // namespace satin
