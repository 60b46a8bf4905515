#pragma once

#include "surface_blur/opencl/blur_job.h"

namespace satin::opencl {

/// The host's side of the GPU-shaped blur kernels: pairs_gpu.cl, direct_gpu.cl and levels_gpu.cl. For one
/// thread at a time.
class GpuBlur {
public:
    explicit GpuBlur(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(const BlurPlan& plan) const;

    /// Gives nothing, and enqueues nothing, if the device allows the kernel too few work-items or too little
    /// local memory.
    std::optional<Interval> enqueue(const Program& program, const BlurJob& job);

private:
    enum class Variant { Pairs, Direct, Levels };

    Variant variantFor(const BlurPlan& plan) const;
    std::optional<Interval> enqueuePairs(const Program& program, const BlurJob& job);
    std::optional<Interval> enqueueDirect(const Program& program, const BlurJob& job);
    std::optional<Interval> enqueueLevels(const Program& program, const BlurJob& job);

    Tuning m_tuning;
    /// Kept, since making a kernel takes a noticeable part of a small radius's time. Each holds its program.
    std::map<cl_program, BlurKernel<>> m_directKernels;
    ScratchBuffer<cl_int2> m_spans;
    ScratchBuffer<cl_uint> m_fallbackMarks;
};

} // namespace satin::opencl
