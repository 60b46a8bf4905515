#pragma once

#include "devices/devices.h"

namespace satin {

/// Times each shape that may suit the device, and has `drivers` keep the fastest that gives the right bytes.
/// Gives nothing when cancelled.
std::optional<DeviceSpeed> benchmarkDevice(DriverSet& drivers, const DeviceInfo& device,
                                           const Control& control);

} // namespace satin
