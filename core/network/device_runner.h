#pragma once

#include "network/plan.h"
#include "opencl/buffer.h"
#include "opencl/kernel_tuning.h"

namespace satin::network {

/// The host's side of kernels/network, on one queue, and for one thread at a time.
class DeviceRunner {
public:
    explicit DeviceRunner(const opencl::Tuning& tuning) : m_tuning(tuning) {}

    /// They see only planes of words, so they serve every pixel format.
    std::vector<opencl::ProgramRecipe> programs() const { return {stepsProgram(), convolutionProgram()}; }
    /// The scratch memory for a plan, for the caller to load the colours into.
    const opencl::Buffer<int>& scratchFor(const opencl::Queue& queue, const Plan& plan)
    {
        return m_scratch.reserve(queue, plan.scratchSize);
    }
    /// `settings` is the table of kernels/network/steps.h.
    void enqueue(opencl::ProgramCache& programs, const Plan& plan, const std::vector<int>& settings);

private:
    /// The quads, as its width, and the rows that a GPU's work-item takes.
    Size gpuBlock() const;
    opencl::ProgramRecipe stepsProgram() const;
    opencl::ProgramRecipe convolutionProgram() const;
    void convolve(const opencl::Program& program, const opencl::Buffer<int>& scratch,
                  const opencl::Buffer<int>& weights, const kernels::Convolution& layer) const;

    opencl::Tuning m_tuning;
    opencl::ScratchBuffer<int> m_scratch;
    opencl::TableBuffer<int> m_weights;
    opencl::TableBuffer<int> m_settings;
};

} // namespace satin::network
