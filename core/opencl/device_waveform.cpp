#include "opencl/device_waveform.h"

#include "base/rounding.h"
#include "kernels/tally/tally_layout.h"
#include "opencl/device_tally.h"

namespace satin::opencl {
namespace {

static_assert(kernels::WAVEFORM_LEVELS == Waveform::levels);

template <typename... Extra>
using CountingKernel = Kernel<Buffer<cl_uchar>, cl_ulong, cl_int2, cl_int, cl_uint4, cl_int, cl_int, cl_int,
                              Buffer<cl_uint>, Extra...>;

/// Enough work-groups to fill the device, but each with far more pixels than counters to clear and merge.
int bandHeightFor(int height, int strips, int computeUnits)
{
    constexpr int groupsPerUnit = 8;
    constexpr int leastRows = 64;
    const int bands = piecesOf(groupsPerUnit * computeUnits, strips);
    return roundedUp(piecesOf(height, bands), leastRows);
}

} // namespace

ProgramRecipe WaveformKernel::recipeFor(PixelFormat format, const WaveformSettings& settings) const
{
    ProgramRecipe recipe = m_tuning.recipeFor(format);
    recipe.add({countsInLocalMemory(m_tuning) ? "tally/waveform_gpu.cl" : "tally/waveform_cpu.cl"},
               {{"PLANES", Waveform::planesFor(format, settings)}});
    return recipe;
}

Waveform WaveformKernel::count(const Program& program, const DeviceImage& image,
                               const WaveformSettings& settings, int overhang)
{
    Waveform waveform = Waveform::empty(image.format, overhang + image.size.width, settings);
    const int columns = waveform.columns();
    const int units = std::max(1, program.queue.info().computeUnits);
    const auto& counts =
        m_counts.reserve(program.queue, waveform.counts.size() + std::size_t{kernels::DISCARD_WORDS} * units);
    counts.fill(0, counts.size());

    const auto launch = [&](auto& kernel, const Grid& grid, const auto&... extra) {
        kernel.launch(grid, image.buffer, image.sampleOffset(), image.extent(), image.pitch(),
                      deviceWeightsOf(settings.weights), columns, settings.columnWidth, overhang, counts,
                      extra...);
    };
    if (countsInLocalMemory(m_tuning)) {
        CountingKernel<cl_int> kernel(program, "waveform");
        const int strips = piecesOf(columns, kernels::columnsPerGroup(waveform.planes));
        const int bandHeight = bandHeightFor(image.size.height, strips, units);
        const auto bands = static_cast<std::size_t>(piecesOf(image.size.height, bandHeight));
        const std::size_t items = kernel.groupSize(128, m_tuning.largestWorkGroup);
        launch(kernel, {{static_cast<std::size_t>(strips), bands, 1}, items}, bandHeight);
    } else {
        CountingKernel<Buffer<cl_uint>, cl_int> kernel(program, "waveform");
        const int workers = std::min(units, columns);
        // Whole cache lines, so that no two cores write to the same one.
        const int stride =
            roundedUp(std::min(piecesOf(columns, workers) * settings.columnWidth, image.size.width), 32);
        const auto words =
            static_cast<std::size_t>(workers) * kernels::waveformScratchWords(waveform.planes, stride);
        launch(kernel, {{static_cast<std::size_t>(workers), 1, 1}}, m_scratch.reserve(program.queue, words),
               stride);
    }
    counts.read(waveform.counts);
    return waveform;
}

} // namespace satin::opencl
