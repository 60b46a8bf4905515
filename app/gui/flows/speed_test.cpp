#include "gui/flows/speed_test.h"

#include "gui/base/wording.h"

namespace satin::gui {

void SpeedTest::start()
{
    run(tr("Timing the devices…"), [this, devices = m_device.devices()](const Control& control) mutable {
        const std::vector<DeviceSpeed> speeds = devices.benchmark("all", control);
        // Those that were timed before a cancel are kept too.
        post([this] { m_device.refresh(); });
        return [this, speeds] { emit reported(reportOf(speeds)); };
    });
}

Report SpeedTest::reportOf(const std::vector<DeviceSpeed>& speeds)
{
    QStringList lines;
    QStringList details;
    for (const DeviceSpeed& speed : speeds) {
        const DeviceInfo& device = speed.device;
        lines << tr("%1: %2").arg(titleOf(device), device.speed > 0 ? speedOf(device.speed) : tr("failed"));
        for (const ShapeSpeed& shape : speed.shapes)
            details << tr("%1: %2").arg(toQt(device.name) + ", " + toQt(nameOf(shape.shape)),
                                        shape.problem.empty() ? speedOf(shape.speed)
                                                              : translated(shape.problem));
    }
    lines << tr("Automatic now takes the fastest.");
    return {Report::Kind::Note, lines.join(u'\n'), details.join(u'\n')};
}

} // namespace satin::gui
