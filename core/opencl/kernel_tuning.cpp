#include "opencl/kernel_tuning.h"

#include "hardware/device_traits.h"

namespace satin::opencl {
namespace {

/// Whether the device has the instructions of kernels/surface_blur/pair_arithmetic_gpu.clh, at full speed.
bool hasPairInstructions(const cl::Device& device)
{
    if (query<CL_DEVICE_EXTENSIONS>(device).find("cl_nv_device_attribute_query") == std::string::npos)
        return false;
    // Compute capability 6.1 has them all, but runs half precision at a 64th of the speed.
    constexpr cl_uint firstFastGeneration = 7;
    cl_uint generation = 0;
    return device.getInfo(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, &generation) == CL_SUCCESS &&
           generation >= firstFastGeneration;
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
    tuning.nvidiaPtx = shape == GpuWide && hasPairInstructions(queue.device());
    tuning.pairs = tuning.shape == Shape::Cpu || tuning.nvidiaPtx;
    tuning.largestWorkGroup = device.largestWorkGroup;
    tuning.localMemoryBytes = device.localMemoryBytes;
    tuning.largestBufferBytes = std::min(device.largestBufferBytes, device.memoryBytes / 4);
    tuning.inPlace = device.type == DeviceType::Cpu;
    return tuning;
}

ProgramRecipe Tuning::recipeFor(PixelFormat format) const
{
    return {{"common/pixels.clh"},
            {{"DEPTH", format.bits()},
             {"CHANNELS", format.channelCount()},
             {"PORTABLE", portable},
             {"ROW_ITEMS", shape == Shape::Cpu}}};
}

} // namespace satin::opencl
