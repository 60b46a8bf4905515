#include "surface_blur/opencl/cpu_blur.h"

namespace satin::opencl {

ProgramRecipe CpuBlur::recipeFor(const BlurPlan& plan) const
{
    ProgramRecipe recipe = blurRecipe(m_tuning, plan, {});
    recipe.add({"surface_blur/cpu/blur.cl"}, {{"CPU_FORM", argumentsFor(plan).form}});
    return recipe;
}

Interval CpuBlur::enqueue(const Program& program, const BlurJob& job)
{
    const auto& [source, rect, plan, target] = job;
    const kernels::CpuBlur blur = argumentsFor(plan);
    const int cores = std::max(1, program.queue.info().computeUnits);
    const TileGrid grid = tilesFor(blur, rect, cores);
    const kernels::TileLayout layout = layoutFor(blur, plan.format, grid.tileSize);
    const auto items = static_cast<std::size_t>(std::min(cores, grid.count()));
    const auto& scratch = m_scratch.reserve(program.queue, items * layout.scratchBytes);
    const auto& nextTile = m_nextTile.reserve(program.queue, 1);
    nextTile.fill(0, 1);
    Kernel<Buffer<cl_uchar>, cl_ulong, cl_int2, cl_int, Buffer<cl_uchar>, cl_ulong, cl_int, cl_int4,
           kernels::CpuBlur, kernels::TileLayout, Buffer<cl_uchar>, Buffer<cl_int>>
        kernel(program, "blurTiles");
    const cl::Event event =
        kernel.launch({{items, 1, 1}}, source.buffer, source.sampleOffset(), source.extent(), source.pitch(),
                      target.buffer, target.sampleOffset(), target.pitch(),
                      {{rect.x, rect.y, rect.width, rect.height}}, blur, layout, scratch, nextTile);
    return {event, event};
}

} // namespace satin::opencl
