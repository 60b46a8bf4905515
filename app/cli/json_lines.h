#pragma once

// What `--json` prints: one object, and a line break.

#include "batch/batch.h"
#include "devices/devices.h"

namespace satin::cli {

/// For an item that has not failed.
std::string jsonLine(const ItemResult& result);

std::string jsonLine(const DeviceInfo& device);
std::string jsonLine(const DeviceSpeed& speed);

} // namespace satin::cli
