#pragma once

#include "backend/device_info.h"
#include "hardware/platform_info.h"
