#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace satin {

/// A set of kernels. Each gives the same bytes on any device that can run it.
enum class KernelShape : std::uint8_t {
    GpuWide, ///< Many sums in each work-item's registers, and NVIDIA's own instructions where there are any.
    GpuNarrow, ///< Plain OpenCL C, with few enough sums for Intel's and AMD's registers.
    GpuPairs,  ///< The same, with two 8-bit taps in each word.
    Cpu,       ///< One work-item a core, with wide vectors.
    CpuPlain,  ///< The same without any compiler's extensions.
};

constexpr std::string_view nameOf(KernelShape shape)
{
    switch (shape) {
    case KernelShape::GpuWide:
        return "gpu-wide";
    case KernelShape::GpuNarrow:
        return "gpu-narrow";
    case KernelShape::GpuPairs:
        return "gpu-pairs";
    case KernelShape::Cpu:
        return "cpu";
    case KernelShape::CpuPlain:
        break;
    }
    return "cpu-plain";
}

constexpr std::optional<KernelShape> shapeNamed(std::string_view name)
{
    for (int index = 0; index <= static_cast<int>(KernelShape::CpuPlain); ++index) {
        if (nameOf(static_cast<KernelShape>(index)) == name)
            return static_cast<KernelShape>(index);
    }
    return std::nullopt;
}

} // namespace satin
