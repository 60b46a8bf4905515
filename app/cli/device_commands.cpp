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
            rows.push_back({"  cannot be used: " + device.problem.text()});
    }
    print(command.json ? lines : table(rows));
    if (std::ranges::none_of(devices, [](const DeviceInfo& device) {
            return device.usable() && device.type != DeviceType::Builtin;
        }))
        say("no OpenCL device works, so Satin runs on its built-in engine; `satin-cli doctor` says why");
    return Done;
}

ExitStatus run(const BenchmarkCommand& command)
{
    const auto progress = [](double share) {
        showProgress("timing each device's kernels: " + fixed(100 * share, 0) + "%");
    };
    progress(0);
    const std::vector<DeviceSpeed> speeds = Devices().benchmark(command.choice, {.progress = progress});
    std::string lines;
    std::vector<std::vector<std::string>> rows{{"ID", "KERNELS", "MEGAPIXELS/S", "NAME"}};
    for (const DeviceSpeed& speed : speeds) {
        lines += jsonLine(speed);
        const DeviceInfo& device = speed.device;
        rows.push_back({device.id, std::string(device.shape ? nameOf(*device.shape) : "-"),
                        fixed(device.speed, 1), device.name});
        for (const ShapeSpeed& shape : speed.shapes) {
            if (shape.shape != device.shape)
                rows.push_back(
                    {"", std::string(nameOf(shape.shape)),
                     shape.problem.empty() ? fixed(shape.speed, 1) : "-",
                     shape.problem.empty() ? "(not kept)" : "(failed: " + shape.problem.text() + ")"});
        }
    }
    print(command.json ? lines : table(rows));
    return std::ranges::all_of(speeds, [](const DeviceSpeed& speed) { return speed.device.speed > 0; })
               ? Done
               : Failed;
}

ExitStatus run(const DoctorCommand& /*command*/)
{
    showProgress("testing every driver and device...");
    const Diagnosis diagnosis = Devices().diagnose();
    print(printable(diagnosis.report));
    return diagnosis.openclWorks ? Done : Failed;
}

} // namespace satin::cli
