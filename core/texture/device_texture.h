#pragma once

#include "opencl/device_form.h"
#include "texture/texture.h"

namespace satin::opencl {

/// The host's side of kernels/texture/texture.cl, on one queue. For one thread at a time.
class TextureKernels {
public:
    explicit TextureKernels(const Tuning& tuning) : m_tuning(tuning) {}

    ProgramRecipe recipeFor(PixelTraits pixels) const;

    /// The task's source is the smoothed picture. `input` has its size, and both start on the texture's grid.
    /// Gives the event of the last kernel.
    cl::Event enqueue(ProgramCache& programs, Texture texture, const DeviceImage& input,
                      const DeviceTask& task);

private:
    Tuning m_tuning;
    /// The size whose weights are on the device.
    int m_sizeTenths = 0;
    ScratchBuffer<cl_int> m_columnWeights;
    ScratchBuffer<cl_int> m_rowWeights;
    ScratchBuffer<cl_int> m_columns;
    ScratchBuffer<cl_int> m_means;
};

} // namespace satin::opencl
