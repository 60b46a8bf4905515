#pragma once

// The host's side of kernels/blur_job.cl.

#include "opencl/device_image.h"
#include "opencl/kernel_tuning.h"
#include "surface_blur/level_scale.h"

namespace satin::opencl {

/// Blur `rect` of the source into the target, which has the rectangle's size.
struct BlurJob {
    DeviceImage source;
    Rect rect;
    BlurPlan plan;
    DeviceImage target;
};

/// A kernel whose parameters are `JOB_PARAMETERS` and then `Extra`.
template <typename... Extra>
class BlurKernel {
public:
    BlurKernel(const Program& program, const char* name) : m_kernel(program, name) {}

    std::size_t largestGroup() const { return m_kernel.largestGroup(); }

    cl::Event launch(const Grid& grid, const BlurJob& job, const Extra&... extra)
    {
        const auto& [source, rect, plan, target] = job;
        return m_kernel.launch(grid, source.buffer, source.sampleOffset(), source.extent(), source.pitch(),
                               target.buffer, target.sampleOffset(), target.pitch(),
                               {{rect.x, rect.y, rect.width, rect.height}},
                               {{plan.radius, plan.peak, plan.slope, plan.levelShift}}, extra...);
    }

private:
    Kernel<Buffer<cl_uchar>, cl_ulong, cl_int2, cl_int, Buffer<cl_uchar>, cl_ulong, cl_int, cl_int4, cl_int4,
           Extra...>
        m_kernel;
};

/// The start of every blur program, followed by `files`.
inline ProgramRecipe blurRecipe(const Tuning& tuning, const BlurPlan& plan,
                                std::initializer_list<std::string_view> files)
{
    ProgramRecipe recipe = tuning.recipeFor(plan.format);
    recipe.add(files, {{"WEIGH_ALPHA", plan.weighsAlpha}});
    return recipe;
}

inline cl_int2 vectorOf(Size size)
{
    return {{size.width, size.height}};
}

/// What `scaleOf` in kernels/level_scale.cl takes.
inline cl_int8 vectorOf(const LevelScale& scale)
{
    return {
        {scale.shift, scale.spacingShift, scale.reach, scale.peak, scale.fall, scale.doubt, scale.stillness}};
}

} // namespace satin::opencl
