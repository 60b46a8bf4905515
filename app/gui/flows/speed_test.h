#pragma once

#include "gui/flows/flow.h"
#include "gui/settings/device_choice.h"

namespace satin::gui {

/// Runs the devices' benchmark in the background, and tells each one's speed.
class SpeedTest : public Flow {
    Q_OBJECT

public:
    SpeedTest(const FlowContext& context, DeviceChoice& device) : Flow(context), m_device(device) {}

    void start();

private:
    static Report reportOf(const std::vector<DeviceSpeed>& speeds);

    DeviceChoice& m_device;
};

} // namespace satin::gui
