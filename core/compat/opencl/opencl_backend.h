#pragma once

#include "backend/backend.h"
#include "backend/stage.h"
#include "engine/opencl_backend.h"
#include "opencl/engine.h"
#include "opencl/in_place_transfers.h"
#include "opencl/staged_transfers.h"

namespace satin::opencl {

inline std::vector<std::pair<BlurSettings, BlurPlan>> representativePlans(PixelFormat format)
{
    std::vector<std::pair<BlurSettings, BlurPlan>> plans;
    for (const BlurSettings settings : representativeSettings()) {
        for (const bool transparency : {false, true})
            plans.emplace_back(settings, BlurPlan(settings, format, transparency));
    }
    return plans;
}

} // namespace satin::opencl
