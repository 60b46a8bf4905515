#pragma once

#include "surface_blur/opencl/blur_job.h"
#include "surface_blur/step_scale.h"

namespace satin::opencl {

/// The host's side of the GPU-shaped blur kernels: pairs_gpu.cl, direct_gpu.cl, levels_gpu.cl and
/// bands_gpu.cl. For one thread at a time.
class GpuBlur {
public:
    explicit GpuBlur(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(const BlurPlan& plan) const;

    /// Whether the device allows the program's kernels enough work-items and local memory.
    bool fits(const Program& program, const BlurPlan& plan);
    /// Gives nothing, and enqueues nothing, unless it `fits`.
    std::optional<Interval> enqueue(const Program& program, const BlurJob& job);

private:
    enum class Variant { Pairs, Direct, Levels, Bands };

    /// Those that one program has.
    struct Kernels {
        std::optional<BlurKernel<>> direct;
        std::optional<BlurKernel<cl_int2, cl_int, Buffer<cl_int2>>> findSpans;
        std::optional<BlurKernel<cl_int2, cl_int, StepScale, Buffer<cl_int2>, Buffer<cl_uint>>> blurLevels;
        std::optional<BlurKernel<Buffer<cl_uint>>> exactFallback;
        std::optional<BlurKernel<cl_int2, Buffer<cl_uint>>> copyToPlanes;
        std::optional<BlurKernel<cl_int2, cl_int, Buffer<cl_int2>, cl_int2, Buffer<cl_uint>>> blurBands;
        /// The work-items that the device allows each of them in a group.
        std::size_t largestGroup = 0;
    };

    Variant variantFor(const BlurPlan& plan) const;
    Kernels& kernelsOf(const Program& program, const BlurPlan& plan);
    int stripsFor(const Program& program, const BlurPlan& plan);
    Interval enqueuePairs(const Program& program, const BlurJob& job);
    Interval enqueueDirect(const Program& program, const BlurJob& job);
    Interval enqueueLevels(const Program& program, const BlurJob& job);
    Interval enqueueBands(const Program& program, const BlurJob& job);
    Interval enqueueBandsOfPiece(const Program& program, const BlurJob& job);

    Tuning m_tuning;
    /// Kept, since making a kernel takes a noticeable part of a small radius's time. Each holds its program.
    std::map<cl_program, Kernels> m_kernels;
    ScratchBuffer<cl_int2> m_spans;
    ScratchBuffer<cl_uint> m_fallbackMarks;
    ScratchBuffer<cl_uint> m_planes;
};

} // namespace satin::opencl
