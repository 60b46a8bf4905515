#pragma once

#include "opencl/device_image.h"
#include "opencl/tuning.h"
#include "statistics/tally.h"

namespace satin::opencl {

/// The host's side of tally_cpu.cl and tally_gpu.cl.
class TallyKernel {
public:
    explicit TallyKernel(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(PixelFormat format, const TallySettings& settings) const;

    /// Blocks until the counts are back.
    Tally count(const Program& program, const DeviceImage& image, const TallySettings& settings);

private:
    int copiesFor(PixelFormat format, int histograms) const;
    bool isGpuShaped() const;

    Tuning m_tuning;
    ScratchBuffer<cl_uint> m_counts;
    ScratchBuffer<cl_uint> m_scratch;
};

} // namespace satin::opencl
