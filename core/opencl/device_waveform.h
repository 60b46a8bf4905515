#pragma once

#include "opencl/device_image.h"
#include "opencl/kernel_tuning.h"
#include "statistics/waveform.h"

namespace satin::opencl {

/// The host's side of waveform_cpu.cl and waveform_gpu.cl.
class WaveformKernel {
public:
    explicit WaveformKernel(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(PixelFormat format, const WaveformSettings& settings) const;

    /// Blocks until the counts are back. The first column starts `overhang` pixels left of the image.
    Waveform count(const Program& program, const DeviceImage& image, const WaveformSettings& settings,
                   int overhang);

private:
    Tuning m_tuning;
    ScratchBuffer<cl_uint> m_counts;
    ScratchBuffer<cl_uint> m_scratch;
};

} // namespace satin::opencl
