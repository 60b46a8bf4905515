#pragma once

#include "backend/backend.h"
#include "backend/stage.h"
#include "engine/opencl_backend.h"
#include "opencl/engine.h"
#include "opencl/in_place_transfers.h"
#include "opencl/staged_transfers.h"
