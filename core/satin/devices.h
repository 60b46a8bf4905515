#pragma once

// Choosing and opening a device: `Devices`, `DeviceInfo`, `Backend` and `Notice`.

#include "devices/devices.h"
