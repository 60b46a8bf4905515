#include "texture/device_texture.h"

#include "image/tile_grid.h"
#include "opencl/pixel_kernel.h"
#include "texture/texture_plan.h"

namespace satin::opencl {

ProgramRecipe TextureKernels::recipeFor(PixelTraits pixels) const
{
    ProgramRecipe recipe = m_tuning.recipeFor(pixels.format);
    recipe.add({"texture/texture.cl"}, {{"WEIGHS_ALPHA", pixels.hasTransparency}});
    return recipe;
}

cl::Event TextureKernels::enqueue(ProgramCache& programs, Texture texture, const DeviceImage& input,
                                  const DeviceTask& task)
{
    const Program& program = programs.get(recipeFor(task.traits()));
    const TexturePlan plan(texture);
    const Buffer<cl_int>& columnWeights = m_columnWeights.reserve(program.queue, plan.columnWeights.size());
    const Buffer<cl_int>& rowWeights = m_rowWeights.reserve(program.queue, plan.rowWeights.size());
    if (std::exchange(m_sizeTenths, 0) != texture.sizeTenths) {
        columnWeights.write(plan.columnWeights);
        rowWeights.write(plan.rowWeights);
    }
    m_sizeTenths = texture.sizeTenths;

    // The means take more bytes than the pixels, so they are computed in strips that fit a buffer.
    const int width = input.size.width;
    const std::size_t rowInts = static_cast<std::size_t>(width) * input.format.channelCount();
    constexpr std::size_t mostBytes = std::size_t{64} << 20;
    const auto fittingRows =
        static_cast<int>(std::min(mostBytes, m_tuning.largestBufferBytes) / sizeof(cl_int) / rowInts);
    const TileGrid strips(task.rect,
                          {task.rect.width, std::max(1, fittingRows - 2) << plan.arguments.rowShift});

    cl::Event last;
    for (int index = 0; index < strips.count(); ++index) {
        const Rect strip = strips.tile(index);
        const int top = plan.firstKeptRow(strip);
        const int rows = plan.keptRowCount(strip);
        const Buffer<cl_int>& columns = m_columns.reserve(program.queue, rowInts * rows);
        const Buffer<cl_int>& means = m_means.reserve(program.queue, rowInts * rows);
        launchOnPixels(m_tuning, program, "blurColumns", {width, rows}, top, input.size.height, input,
                       task.source, columnWeights, plan.arguments, columns);
        launchOnPixels(m_tuning, program, "blurRows", {strip.width, rows}, strip.x, width, columns,
                       rowWeights, plan.arguments, means);
        last = launchOnPixels(m_tuning, program, "restoreTexture", strip.size(), strip.y - top,
                              input.cropped(strip), task.source.cropped(strip), means, plan.arguments,
                              task.target.cropped(strip.relativeTo(task.rect.origin())));
    }
    return last;
}

} // namespace satin::opencl
