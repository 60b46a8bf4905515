#pragma once

#include "surface_blur/opencl/blur_job.h"

namespace satin::opencl {

/// The host's side of the CPU-shaped blur kernels: bytes_cpu.cl, pairs_cpu.cl, direct_cpu.cl and
/// levels_cpu.cl. They need one work-item to a group and no local memory, so every device can run them. For
/// one thread at a time.
class CpuBlur {
public:
    explicit CpuBlur(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(const BlurPlan& plan) const;
    Interval enqueue(const Program& program, const BlurJob& job);

private:
    enum class Variant { Bytes, Pairs, Direct, Levels };

    Variant variantFor(const BlurPlan& plan) const;

    Tuning m_tuning;
    ScratchBuffer<cl_uchar> m_scratch;
    ScratchBuffer<cl_int> m_nextTile;
};

} // namespace satin::opencl
