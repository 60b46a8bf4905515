#pragma once

#include "gui/flows/flow.h"
#include "gui/flows/rendering.h"
#include "gui/settings/device_choice.h"

namespace satin::gui {

/// A flow that needs the result at full size.
class ResultFlow : public Flow {
public:
    ResultFlow(const FlowContext& context, const DeviceChoice& device) : Flow(context), m_device(device) {}

protected:
    /// Of the document as it is now.
    Rendering rendering()
    {
        return {document().photo(), document().edit(), m_device.devices(), m_device.choice(),
                [this](const Report& message) { post([this, message] { emit reported(message); }); }};
    }

private:
    const DeviceChoice& m_device;
};

} // namespace satin::gui
