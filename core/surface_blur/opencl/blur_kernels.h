#pragma once

#include "surface_blur/opencl/cpu_blur.h"
#include "surface_blur/opencl/gpu_blur.h"

namespace satin::opencl {

/// One pass of Surface Blur over every channel, by the kernels of the shape that suits the device.
class BlurKernels {
public:
    explicit BlurKernels(const Tuning& tuning) : m_shape(tuning.shape), m_cpuBlur(tuning), m_gpuBlur(tuning)
    {
    }

    ProgramRecipe recipeFor(const BlurPlan& plan) const
    {
        return m_shape == Shape::Gpu ? m_gpuBlur.recipeFor(plan) : m_cpuBlur.recipeFor(plan);
    }

    /// A GPU whose limits are too small for its own shape gets the CPU's.
    ProgramRecipe recipeChosenFor(ProgramCache& programs, const BlurPlan& plan)
    {
        return fitsGpu(programs, plan) ? m_gpuBlur.recipeFor(plan) : m_cpuBlur.recipeFor(plan);
    }

    Interval enqueue(ProgramCache& programs, const BlurJob& job)
    {
        if (fitsGpu(programs, job.plan))
            return m_gpuBlur.enqueue(programs.get(m_gpuBlur.recipeFor(job.plan)), job).value();
        return m_cpuBlur.enqueue(programs.get(m_cpuBlur.recipeFor(job.plan)), job);
    }

private:
    bool fitsGpu(ProgramCache& programs, const BlurPlan& plan)
    {
        return m_shape == Shape::Gpu && m_gpuBlur.fits(programs.get(m_gpuBlur.recipeFor(plan)), plan);
    }

    Shape m_shape;
    CpuBlur m_cpuBlur;
    GpuBlur m_gpuBlur;
};

/// Settings that between them need every program that any setting needs, the most usual first.
std::vector<BlurSettings> representativeSettings();

} // namespace satin::opencl
