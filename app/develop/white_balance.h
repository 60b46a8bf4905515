#pragma once

// Between a light's temperature and tint, and what a sensor sees of it. Any thread may call.

#include "edit/development.h"
#include "sensor/sensor_light.h"

namespace satin {

/// The temperature and the tint that it comes to for this light.
WhiteBalance statedOn(const SensorLight& light, WhiteBalance balance);

/// The one that makes the picture grey around this point. Absent where it is clipped or black.
std::optional<WhiteBalance> balanceAt(const SensorLight& light, Point picturePoint);

/// What takes each colour from the camera's white balance to this one. Green's is 1.
Colour gainsFor(const SensorLight& light, WhiteBalance balance);

} // namespace satin
