#pragma once

// The host's side of kernels/common/each_pixel.clh: kernels that take each pixel by itself.

#include "base/rounding.h"
#include "opencl/device_image.h"
#include "opencl/kernel_tuning.h"

#include <tuple>

namespace satin::opencl {

/// An image is the three parameters of `IMAGE_PARAMETERS`, and anything else is itself.
inline auto pixelArgumentsOf(const DeviceImage& image)
{
    return std::tuple(image.buffer, image.sampleOffset(), image.pitch());
}

template <DeviceValue Value>
auto pixelArgumentsOf(const Value& value)
{
    return std::tuple(value);
}

template <DeviceValue Element>
auto pixelArgumentsOf(const Buffer<Element>& buffer)
{
    return std::tuple(buffer);
}

/// Enqueues the kernel `name` over `size` pixels. Its parameters are that size, and then `arguments`.
template <typename... Arguments>
cl::Event launchOnPixels(const Tuning& tuning, const Program& program, const char* name, Size size,
                         const Arguments&... arguments)
{
    const auto launch = [&]<typename... Values>(const Values&... values) {
        Kernel<cl_int2, Values...> kernel(program, name);
        const auto rows = static_cast<std::size_t>(size.height);
        if (tuning.shape == Shape::Cpu)
            return kernel.launch({{1, rows, 1}, 1}, {{size.width, size.height}}, values...);
        constexpr std::size_t preferredItems = 128;
        const std::size_t items = kernel.groupSize(preferredItems, tuning.largestWorkGroup);
        const Grid grid{{piecesOf<std::size_t>(size.width, items), rows, 1}, items};
        return kernel.launch(grid, {{size.width, size.height}}, values...);
    };
    return std::apply(launch, std::tuple_cat(pixelArgumentsOf(arguments)...));
}

} // namespace satin::opencl
