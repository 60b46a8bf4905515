#pragma once

#include "surface_blur/builtin/tile_blurs.h"
#include "surface_blur/cpu_plan.h"
#include "surface_blur/surface_blur.h"

#include <array>

namespace satin::builtin {

/// Surface Blur in C++: tiles shared among the cores, and summed by the code of the CPU-shaped kernel.
class SurfaceBlurForm final : public BuiltinForm<SurfaceBlur> {
public:
    /// The arguments are for tests and benchmarks.
    explicit SurfaceBlurForm(CpuChoice choice = {}, BlurTile* blurTile = usableTileBlurs().front())
        : m_choice(choice), m_blurTile(blurTile)
    {
    }

    void run(const SurfaceBlur& step, const HostTask& task) override;

private:
    struct alignas(kernels::WIDEST_VECTOR) Vector {
        std::array<std::uint8_t, kernels::WIDEST_VECTOR> bytes;
    };

    void blur(const View& source, Rect rect, BlurSettings settings, const MutableView& target);

    CpuChoice m_choice;
    BlurTile* m_blurTile;
    /// Each thread's, kept between calls.
    std::vector<std::vector<Vector>> m_scratch;
};

} // namespace satin::builtin
