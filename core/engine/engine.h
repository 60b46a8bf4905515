#pragma once

#include "opencl/tally_kernel.h"
#include "surface_blur/opencl/cpu_blur.h"
#include "surface_blur/opencl/gpu_blur.h"

namespace satin::opencl {

/// The kernels on one queue, for pixels that are already on its device. Each is built when first needed.
/// For one thread at a time.
class Engine {
public:
    /// Tuned for the queue's device, with compiled kernels in the user's cache folder.
    explicit Engine(const Queue& queue);
    Engine(const Queue& queue, const Tuning& tuning, std::filesystem::path cacheFolder);

    /// Where `Engine(queue)` keeps compiled kernels.
    static std::filesystem::path defaultCacheFolder();

    const Queue& queue() const { return m_programs.queue(); }
    const Tuning& tuning() const { return m_tuning; }

    /// Enqueues the blur of a whole image into another of the same size and format.
    Interval blur(const DeviceImage& source, BlurSettings settings, const DeviceImage& target);
    Interval blur(const BlurJob& job);

    /// Blocks until the counts are back.
    Tally tally(const DeviceImage& image, const TallySettings& settings);

    /// The program that a call with these arguments uses.
    ProgramRecipe recipeFor(const BlurPlan& plan) const;
    ProgramRecipe recipeFor(PixelFormat format, const TallySettings& settings) const;

    /// Builds a program ahead of its first use.
    void build(const ProgramRecipe& recipe) { m_programs.get(recipe); }

private:
    Tuning m_tuning;
    ProgramCache m_programs;
    CpuBlur m_cpuBlur;
    GpuBlur m_gpuBlur;
    TallyKernel m_tally;
};

} // namespace satin::opencl
