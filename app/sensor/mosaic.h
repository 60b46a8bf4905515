#pragma once

#include "base/control.h"
#include "sensor/sensor_light.h"

namespace satin {

/// A raw file's light as it is decoded, for the sensor stage. For one thread at a time.
struct Mosaic {
    SensorLight light;
    /// Fills in the colours that were not measured, with no denoising. Gives false when cancelled.
    bool (*demosaic)(SensorLight& light, const Control& control);
};

} // namespace satin
