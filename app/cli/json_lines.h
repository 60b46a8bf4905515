#pragma once

// What `--json` prints: one object, and a line break.

#include "devices/devices.h"
#include "io/batch.h"

namespace satin::cli {

/// For an item that has not failed.
std::string jsonLine(const io::ItemResult& result);

std::string jsonLine(const DeviceInfo& device);
std::string jsonLine(const DeviceSpeed& speed);

} // namespace satin::cli
