#pragma once

#include "hardware/kernel_shape.h"
#include "image/pixel_format.h"
#include "opencl/program_cache.h"

#include <optional>

namespace satin::opencl {

/// What a kernel is written for. Either shape gives the same bytes on any device that can run it.
enum class Shape {
    Cpu, ///< One work-item a core, with wide vectors and scratch in a buffer.
    Gpu, ///< Many small work-items that share local memory.
};

/// Which kernels a device gets. It follows from the device's limits and extensions; tests change it to run
/// every variant on one device.
struct Tuning {
    Shape shape = Shape::Cpu;
    /// Keep to plain OpenCL C 1.2, as a compiler without Clang's extensions does by itself.
    bool portable = false;
    /// Use the kernels that are made for pairs of 8-bit taps. On a GPU that pays only with the instructions
    /// for it.
    bool pairs = true;
    /// The device has those instructions, and NVIDIA's compiler.
    bool nvidiaPtx = false;
    /// It also has matrix units that multiply bytes.
    bool nvidiaMatrices = false;
    /// The driver is Mesa's, for which kernels/common/shared.h avoids a fault.
    bool mesa = false;
    /// Forces a method at 8 bits.
    std::optional<BlurMethod> method;
    std::size_t largestWorkGroup = 1;
    std::size_t localMemoryBytes = 0;
    /// For one buffer of pixels.
    std::size_t largestBufferBytes = 0;
    /// Let the kernels work in the host's own memory, if the driver turns out to allow that.
    bool inPlace = false;
    /// Give a GPU's work-item half as many sums, so that Intel's and AMD's compilers keep them in registers.
    bool narrow = false;

    /// With the device's usual shape.
    static Tuning forDevice(const Queue& queue);
    static Tuning forShape(const Queue& queue, KernelShape shape);

    /// The start of every program: kernels/common/pixels.clh and what it needs defined. Add the program's
    /// own file to it.
    ProgramRecipe recipeFor(PixelFormat format) const;
};

} // namespace satin::opencl
