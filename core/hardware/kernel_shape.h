#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace satin {

/// The two ways to compute the blur; docs/kernels.md explains them.
enum class BlurMethod {
    Direct, ///< Visits every tap of every window.
    Levels, ///< One box sum for each level that occurs.
};

/// A set of kernels. Each gives the same bytes on any device that can run it.
enum class KernelShape : std::uint8_t {
    GpuWide, ///< Many sums in each work-item's registers, and NVIDIA's own instructions where there are any.
    GpuNarrow, ///< Plain OpenCL C, with few enough sums for Intel's and AMD's registers.
    Cpu,       ///< One work-item a core, with wide vectors.
};

constexpr std::string_view nameOf(KernelShape shape)
{
    switch (shape) {
    case KernelShape::GpuWide:
        return "gpu-wide";
    case KernelShape::GpuNarrow:
        return "gpu-narrow";
    case KernelShape::Cpu:
        break;
    }
    return "cpu";
}

constexpr std::optional<KernelShape> shapeNamed(std::string_view name)
{
    for (int index = 0; index <= static_cast<int>(KernelShape::Cpu); ++index) {
        if (nameOf(static_cast<KernelShape>(index)) == name)
            return static_cast<KernelShape>(index);
    }
    return std::nullopt;
}

} // namespace satin
