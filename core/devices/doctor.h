#pragma once

// Finding out why OpenCL works or does not, and saying how to fix it.

#include "devices/driver_report.h"
#include "devices/hardware.h"

#include <map>
#include <memory>

namespace satin {

class DriverSet;

struct Findings {
    /// The loader's path; or empty, and why workers cannot run.
    std::string loader;
    Message loaderProblem;
    /// A device that failed its known-answer test has that as its problem.
    std::vector<DriverReport> drivers;
    /// By device id: a compiler's log, or what a driver printed as it failed.
    std::map<std::string, std::string> evidence;
    Hardware hardware;
    /// By device id, for those that work with other kernels.
    std::map<std::string, std::vector<Message>> failedKernels{};
    std::vector<Message> cacheAdvice{};

    std::vector<DeviceInfo> workingDevices() const;
    bool openclWorks() const { return !workingDevices().empty(); }
};

/// Lists the drivers and tests every device. Takes seconds.
Findings examine(const std::shared_ptr<DriverSet>& drivers);

/// Each cause of trouble, with its remedy. Package names are those of the machine's release of Debian, and
/// otherwise Debian's and Ubuntu's.
std::vector<Message> adviceFor(const Findings& findings);

/// The findings and the advice as plain text, in English unless a translator is given.
std::string writeReport(const Findings& findings, const Message::Translator& language = {});

} // namespace satin
