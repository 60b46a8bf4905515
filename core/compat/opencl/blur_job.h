#pragma once

#include "filter/level_scale.h"
#include "opencl/device_image.h"
#include "opencl/tuning.h"
#include "surface_blur/opencl/blur_job.h"

namespace satin::opencl {

/// The members of a `StepScale`, in order.
inline cl_int8 vectorOf(const LevelScale& scale)
{
    return {
        {scale.shift, scale.spacingShift, scale.reach, scale.peak, scale.fall, scale.doubt, scale.stillness}};
}

} // namespace satin::opencl
