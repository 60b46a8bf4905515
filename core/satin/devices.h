#pragma once

// Choosing and opening a device: `Devices`, `DeviceInfo`, `Backend`, `BackendPool` and `Notice`.

#include "devices/backend_pool.h"
#include "devices/devices.h"
