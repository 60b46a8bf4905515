#pragma once

// The host's side of kernels/surface_blur/blur.clh.

#include "opencl/device_image.h"
#include "opencl/kernel_tuning.h"
#include "surface_blur/blur_plan.h"

namespace satin::opencl {

/// One launch: blur `rect` of the source into the target, which has the rectangle's size.
struct BlurJob {
    DeviceImage source;
    Rect rect;
    BlurPlan plan;
    DeviceImage target;
};

/// A kernel whose parameters are `BLUR_PARAMETERS` and then `Extra`.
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

/// The program of `files`, with what every blur kernel needs defined.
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

} // namespace satin::opencl
