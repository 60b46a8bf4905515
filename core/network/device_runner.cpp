#include "network/device_runner.h"

#include "network/convolvers.h"
#include "opencl/pixel_kernel.h"

#include <array>

namespace satin::network {

using opencl::Buffer;

namespace {

/// Of any tensor of bytes. Both networks have one shape.
int mostPlanesOf(const Network& network)
{
    return std::max(std::ranges::max(network.probe, {}, &Layer::planes).planes,
                    std::ranges::max(network.denoiser, {}, &Layer::planes).planes);
}

} // namespace

Size DeviceRunner::gpuBlock() const
{
    if (m_tuning.nvidiaMatrices)
        return {2, 6};
    return m_tuning.narrow ? Size{2, 2} : Size{4, 3};
}

opencl::ProgramRecipe DeviceRunner::stepsProgram() const
{
    opencl::ProgramRecipe recipe = m_tuning.recipeFor({Channels::Grey, Depth::Eight});
    recipe.add({"network/steps.cl"});
    return recipe;
}

opencl::ProgramRecipe DeviceRunner::convolutionProgram() const
{
    opencl::ProgramRecipe recipe = m_tuning.recipeFor({Channels::Grey, Depth::Eight});
    if (m_tuning.shape == opencl::Shape::Cpu)
        recipe.add({"network/convolution_cpu.cl"}, {{"VNNI_LANES", usableConvolvers().front().vnniLanes}});
    else
        recipe.add({m_tuning.nvidiaMatrices ? "network/convolution_matrix.cl" : "network/convolution_gpu.cl"},
                   {{"GPU_QUADS", gpuBlock().width},
                    {"MOST_PLANES", mostPlanesOf(photoNetwork())},
                    {"GPU_ROWS", gpuBlock().height},
                    {"NVIDIA_PTX", m_tuning.nvidiaPtx}});
    return recipe;
}

void DeviceRunner::enqueue(opencl::ProgramCache& programs, const Plan& plan, const std::vector<int>& settings)
{
    const opencl::Program& steps = programs.get(stepsProgram());
    const opencl::Program& convolutions = programs.get(convolutionProgram());
    const Buffer<int>& weights = m_weights.holding(programs.queue(), plan.network->weights);
    const Buffer<int>& table = m_settings.holding(programs.queue(), settings);
    const Buffer<int>& scratch = scratchFor(programs.queue(), plan);
    for (const auto& planned : plan.steps) {
        if (const auto* step = std::get_if<kernels::Step>(&planned))
            launchOnPixels(m_tuning, steps, "networkStep",
                           {step->area.right - step->area.left, step->area.bottom - step->area.top}, scratch,
                           table, *step);
        else
            convolve(convolutions, scratch, weights, std::get<kernels::Convolution>(planned));
    }
}

void DeviceRunner::convolve(const opencl::Program& program, const Buffer<int>& scratch,
                            const Buffer<int>& weights, const kernels::Convolution& layer) const
{
    using Kernel = opencl::Kernel<Buffer<int>, Buffer<int>, kernels::Convolution>;
    const std::size_t height = layer.area.bottom - layer.area.top;
    if (m_tuning.shape == opencl::Shape::Cpu) {
        Kernel(program, "convolve")
            .launch({{1, piecesOf<std::size_t>(height, kernels::PADDED_ROWS), 1}, 1}, scratch, weights,
                    layer);
        return;
    }
    constexpr std::array names{"convolvePoint", "convolveSquare", "convolveDown", "convolveUp"};
    constexpr std::size_t preferredItems = 128;
    Kernel kernel(program, names.at(layer.kind));
    const std::size_t items = kernel.groupSize(preferredItems, m_tuning.largestWorkGroup);
    // With matrix units, several work-items share a column, and a work-group has a whole product's quads.
    const bool shares = m_tuning.nvidiaMatrices;
    const int width = layer.area.right - layer.area.left;
    const std::size_t across =
        shares ? roundedUp(width, kernels::MATRIX_COLUMNS) * kernels::MATRIX_PLANES : width;
    const auto quadGroups =
        piecesOf<std::size_t>(layer.quadCount, shares ? kernels::MATRIX_QUADS : gpuBlock().width);
    const std::size_t blocks = across * piecesOf<std::size_t>(height, gpuBlock().height);
    kernel.launch({{quadGroups, piecesOf(blocks, items), 1}, items}, scratch, weights, layer);
}

} // namespace satin::network
