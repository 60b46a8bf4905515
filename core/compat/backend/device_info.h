#pragma once

#include "hardware/device_info.h"
