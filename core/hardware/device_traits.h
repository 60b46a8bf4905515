#pragma once

// What follows from the texts that a driver gives for a device.

#include "hardware/device_info.h"

#include <vector>

namespace satin {

/// From its type, its platform and its name, without the versions that Mesa puts into a name.
std::string idOf(const DeviceInfo& device);
/// The id that release 0.1.0 gave it, which was made from the whole name.
std::string formerIdOf(const DeviceInfo& device);

/// Whether it is one of AMD's GPUs inside a processor. Mesa does not report that they share its memory.
bool isAmdApu(const DeviceInfo& device);

/// Whether its driver has less than OpenCL 1.2.
bool isTooOld(const DeviceInfo& device);

/// The shapes that suit it, the usual one first.
std::vector<KernelShape> usualShapesFor(const DeviceInfo& device);

} // namespace satin
