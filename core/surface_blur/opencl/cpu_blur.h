#pragma once

#include "surface_blur/cpu_plan.h"
#include "surface_blur/opencl/blur_job.h"

namespace satin::opencl {

/// Launches kernels/surface_blur/cpu/blur.cl. That needs one work-item to a group and no local memory, so
/// every device can run it. For one thread at a time.
class CpuBlur {
public:
    explicit CpuBlur(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(const BlurPlan& plan) const;
    Interval enqueue(const Program& program, const BlurJob& job);

private:
    kernels::CpuBlur argumentsFor(const BlurPlan& plan) const
    {
        return cpuBlurFor(plan, {m_tuning.method, m_tuning.pairs});
    }

    Tuning m_tuning;
    ScratchBuffer<cl_uchar> m_scratch;
    ScratchBuffer<cl_int> m_nextTile;
};

} // namespace satin::opencl
