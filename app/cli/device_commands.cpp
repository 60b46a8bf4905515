#include "cli/commands.h"
#include "cli/json_lines.h"
#include "cli/plain_text.h"
#include "cli/terminal.h"

#include <algorithm>

namespace satin::cli {

ExitStatus run(const DevicesCommand& command)
{
    const std::vector<DeviceInfo> devices = Devices().list();
    std::string lines;
    std::vector<std::vector<std::string>> rows{{"ID", "TYPE", "NAME", "PLATFORM"}};
    for (const DeviceInfo& device : devices) {
        lines += jsonLine(device);
        rows.push_back({device.id, std::string(nameOf(device.type)), device.name, device.platform});
        if (!device.usable())
            rows.push_back({"  cannot be used: " + device.problem});
    }
    print(command.json ? lines : table(rows));
    if (std::ranges::none_of(devices, [](const DeviceInfo& device) {
            return device.usable() && device.type != DeviceType::Builtin;
        }))
        say("no OpenCL device works, so Satin runs on its built-in engine; `satin-cli doctor` says why");
    return Done;
}

ExitStatus run(const DoctorCommand& /*command*/)
{
    showProgress("testing every driver and device...");
    const Diagnosis diagnosis = Devices().diagnose();
    print(printable(diagnosis.report));
    return diagnosis.openclWorks ? Done : Failed;
}

} // namespace satin::cli
