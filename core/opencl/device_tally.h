#pragma once

#include "opencl/device_image.h"
#include "opencl/kernel_tuning.h"
#include "statistics/tally.h"

namespace satin::opencl {

/// Whether the tally and the waveform take their GPU shapes, which need room for their local counters.
bool countsInLocalMemory(const Tuning& tuning);

cl_uint4 deviceWeightsOf(Weights weights);

/// The host's side of tally_cpu.cl and tally_gpu.cl. On a GPU the counting takes hardly longer than any one
/// command does, so the counters are not cleared between calls: a tally is how much they have grown.
class TallyKernel {
public:
    explicit TallyKernel(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(PixelFormat format, const TallySettings& settings) const;

    /// Blocks until the counts are back.
    Tally count(const Program& program, const DeviceImage& image, const TallySettings& settings);

private:
    template <typename... Extra>
    using CountingKernel =
        Kernel<Buffer<cl_uchar>, cl_ulong, cl_int2, cl_int, cl_uint4, Buffer<cl_uint>, Extra...>;

    Tuning m_tuning;
    ScratchBuffer<cl_uint> m_counts;
    /// What `m_counts` holds; empty if that is not known.
    std::vector<cl_uint> m_known;
    std::map<cl_program, CountingKernel<>> m_gpuKernels;
    ScratchBuffer<cl_uint> m_scratch;
};

} // namespace satin::opencl
