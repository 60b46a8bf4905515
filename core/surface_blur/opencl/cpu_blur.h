#pragma once

#include "surface_blur/opencl/blur_job.h"

namespace satin::opencl {

/// The host's side of the CPU-shaped blur kernels: tiles_cpu.cl around pairs_cpu.cl, wide_pairs_cpu.cl or
/// levels_cpu.cl. They need one work-item to a group and no local memory, so every device can run them.
class CpuBlur {
public:
    explicit CpuBlur(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(const BlurPlan& plan) const;
    Interval enqueue(const Program& program, const BlurJob& job);

private:
    enum class Variant { Pairs, WidePairs, Levels };

    Variant variantFor(const BlurPlan& plan) const;

    Tuning m_tuning;
    ScratchBuffer<cl_uchar> m_scratch;
    ScratchBuffer<cl_int> m_nextTile;
};

} // namespace satin::opencl
