// The doctor's findings as plain text for a fixed-width font.

#include "builtin/builtin_backend.h"
#include "devices/doctor.h"

#include <sstream>
#include <utility>

namespace satin {
namespace {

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

Message stateOf(const DriverReport& driver)
{
    const Message& problem = driver.problem;
    switch (driver.state) {
    case DriverReport::State::Working:
        return Message("report-loaded", "loaded");
    case DriverReport::State::NoDevices:
        return Message("report-loaded-but", "loaded, but %1", problem);
    case DriverReport::State::Unloadable:
        return Message("report-unloadable", "cannot be loaded: %1", problem);
    case DriverReport::State::SetAside:
        return Message("report-set-aside", "set aside: %1", problem);
    case DriverReport::State::NoWorker:
        break;
    }
    return Message("report-not-tried", "not tried: %1", problem);
}

class ReportWriter {
public:
    ReportWriter(const Findings& findings, const Message::Translator& language)
        : m_findings(findings), m_language(language)
    {
    }

    std::string write()
    {
        m_text = "Satin " SATIN_VERSION "\n\n";
        const Message loader =
            m_findings.loader.empty() ? m_findings.loaderProblem : Message::verbatim(m_findings.loader);
        addParagraph(Message("report-loader", "OpenCL loader: %1", loader));
        if (m_findings.drivers.empty())
            addParagraph(Message("report-no-drivers", "No OpenCL driver is registered."));
        for (const DriverReport& driver : m_findings.drivers)
            addDriver(driver);
        addParagraph(Message("report-builtin", "Built-in engine: ready, on %1 threads",
                             BuiltinBackend::info().computeUnits));

        add(0, m_findings.openclWorks()
                   ? Message("report-works", "OpenCL works.")
                   : Message("report-nothing-works", "No OpenCL device works. Satin runs without OpenCL, on "
                                                     "its built-in engine,\nwith the same results."));
        // Not every language can be broken into lines at its spaces, so whoever translates does the wrapping.
        for (const Message& advice : adviceFor(m_findings))
            m_text += m_language ? "  - " + advice.text(m_language) + "\n" : bulleted(advice.text());
        return m_text;
    }

private:
    void addDriver(const DriverReport& driver)
    {
        add(0, Message("report-driver", "Driver: %1", driver.entry.origin));
        add(1, Message("report-library", "Library: %1", driver.entry.library));
        add(1, Message("report-state", "State:   %1", stateOf(driver)));
        addLines(2, driver.details, "| ");
        for (const PlatformInfo& platform : driver.platforms) {
            add(1, Message("report-platform", "Platform: %1", platform.name));
            add(2, Message("report-version", "Version: %1", platform.version));
            if (!platform.problem.empty())
                add(2, Message("report-problem", "Problem: %1", platform.problem));
            for (const DeviceInfo& device : platform.devices)
                addDevice(device);
        }
        m_text += '\n';
    }

    void addDevice(const DeviceInfo& device)
    {
        add(2, Message("report-device", "Device: %1", device.name));
        add(3, Message("report-id", "Id:      %1", device.id));
        add(3, Message("report-type", "Type:    %1, by %2", nameOf(device.type), device.vendor));
        add(3, Message("report-version", "Version: %1", device.version));
        add(3, Message("report-driver-version", "Driver:  %1", device.driverVersion));
        add(3, Message("report-limits", "Limits:  %1 compute units at %2 MHz, work-groups of %3",
                       device.computeUnits, device.clockMegahertz, device.largestWorkGroup));
        add(3,
            Message("report-memory", "Memory:  %1, %2 in one buffer, %3 local", sizeText(device.memoryBytes),
                    sizeText(device.largestBufferBytes), sizeText(device.localMemoryBytes)));
        add(3, device.usable()
                   ? Message("report-test-passed", "Known-answer test: passed")
                   : Message("report-test-failed", "Known-answer test: FAILED: %1", device.problem));
        if (const auto kernels = m_findings.failedKernels.find(device.id);
            kernels != m_findings.failedKernels.end()) {
            for (const Message& kernel : kernels->second)
                add(3, Message("report-kernel-set-aside", "Set aside: %1", kernel));
        }
        if (const auto evidence = m_findings.evidence.find(device.id); evidence != m_findings.evidence.end())
            addLines(4, evidence->second, "| ");
    }

    void addParagraph(const Message& message)
    {
        add(0, message);
        m_text += '\n';
    }

    void add(std::size_t depth, const Message& message) { addLines(depth, message.text(m_language), ""); }

    void addLines(std::size_t depth, const std::string& text, std::string_view prefix)
    {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);)
            m_text.append(2 * depth, ' ').append(prefix).append(line).append("\n");
    }

    const Findings& m_findings;
    const Message::Translator& m_language;
    std::string m_text;
};

} // namespace

std::string writeReport(const Findings& findings, const Message::Translator& language)
{
    return ReportWriter(findings, language).write();
}

} // namespace satin
