#pragma once

// On a raw file, a learned Denoise with no other layer at work below it takes the sensor's light, and not the
// developed picture. Any thread may call.

#include "edit/edit.h"
#include "sensor/sensor_light.h"

namespace satin {

/// Whether the layer does so, or would if it were switched on.
bool worksOnSensor(const Edit& edit, std::size_t layer);
/// The active one, if there is one.
std::optional<std::size_t> sensorLayerOf(const Edit& edit);
/// The first active layer, if it is a Denoise of either method. A DNG holds no other.
std::optional<std::size_t> firstDenoiseOf(const Edit& edit);
/// Whether the result owes nothing to a plain demosaic, which then need not be made.
bool isAllSensorLayer(const Edit& edit);

/// Its operation, ready to be rendered on `light.pixels`.
Operation measuredOnSensor(const Layer& layer, const SensorLight& light);

/// Mixes the light into its `denoised` pixels, as far as the layer spares the `picture` that it develops to.
void blendLight(const Layer& layer, const SensorLight& light, const View& picture, Image& denoised);

} // namespace satin
