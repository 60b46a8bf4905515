#include "opencl/kernel_tuning.h"

#include "hardware/device_traits.h"

namespace satin::opencl {
namespace {

/// The first number of an NVIDIA GPU's compute capability, and 0 for any other device.
cl_uint nvidiaGenerationOf(const cl::Device& device)
{
    cl_uint generation = 0;
    const bool tells =
        query<CL_DEVICE_EXTENSIONS>(device).find("cl_nv_device_attribute_query") != std::string::npos &&
        device.getInfo(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, &generation) == CL_SUCCESS;
    return tells ? generation : 0;
}

} // namespace

Tuning Tuning::forDevice(const Queue& queue)
{
    return forShape(queue, usualShapesFor(queue.info()).front());
}

Tuning Tuning::forShape(const Queue& queue, KernelShape shape)
{
    using enum KernelShape;
    const DeviceInfo& device = queue.info();
    Tuning tuning;
    tuning.shape = shape == Cpu ? Shape::Cpu : Shape::Gpu;
    tuning.narrow = shape == GpuNarrow;
    const cl_uint generation = shape == GpuWide ? nvidiaGenerationOf(queue.device()) : 0;
    // 6.1 has all of kernels/surface_blur/pair_arithmetic_gpu.clh, but half precision at a 64th of the speed.
    tuning.nvidiaPtx = generation >= 7;
    tuning.nvidiaMatrices = generation >= 8;
    tuning.mesa = device.platform == "rusticl";
    tuning.pairs = tuning.shape == Shape::Cpu || tuning.nvidiaPtx;
    tuning.largestWorkGroup = device.largestWorkGroup;
    tuning.localMemoryBytes = device.localMemoryBytes;
    tuning.largestBufferBytes = std::min(device.largestBufferBytes, device.memoryBytes / 4);
    tuning.inPlace = device.type == DeviceType::Cpu;
    return tuning;
}

ProgramRecipe Tuning::recipeFor(PixelFormat format) const
{
    ProgramRecipe recipe{{"common/pixels.clh"},
                         {{"DEPTH", format.bits()},
                          {"CHANNELS", format.channelCount()},
                          {"PORTABLE", portable},
                          {"ROW_ITEMS", shape == Shape::Cpu}}};
    if (mesa)
        recipe.definitions["MESA"] = 1;
    return recipe;
}

} // namespace satin::opencl
