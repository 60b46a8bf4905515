#pragma once

#include "hardware/device_info.h"

#include <vector>

namespace satin {

struct PlatformInfo {
    std::string name;
    std::string version;
    /// Why the devices could not be listed, or empty. Having none is no problem.
    std::string problem;
    std::vector<DeviceInfo> devices;
    /// `problem` as a code with arguments. `setProblem` keeps the two in step.
    Message codedProblem{};

    Message problemMessage() const { return codedOr(codedProblem, problem); }
    void setProblem(Message message)
    {
        problem = message.text();
        codedProblem = std::move(message);
    }
};

} // namespace satin
