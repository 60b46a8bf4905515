#pragma once

#include "surface_blur/builtin/byte_tiles.h"
#include "surface_blur/builtin/plane.h"
#include "surface_blur/surface_blur.h"

namespace satin::builtin {

/// Surface Blur in portable C++: tiles shared among the cores, each summed directly or by level.
class SurfaceBlurForm final : public BuiltinForm<SurfaceBlur> {
public:
    /// Tests and benchmarks can force a `method` at 8 bits.
    explicit SurfaceBlurForm(std::optional<BlurMethod> method = {}) : m_method(method) {}

    void run(const SurfaceBlur& step, const HostTask& task) override;

private:
    /// One thread's memory, kept between calls.
    struct Scratch {
        ByteTiles bytes;
        Plane values;
        Plane alphas;
        std::vector<std::uint16_t> results;
        std::vector<std::uint64_t> sums;
    };

    void blur(const View& source, Rect rect, BlurSettings settings, const MutableView& target);
    void blurTile(const View& source, Rect tile, BlurSettings settings, const MutableView& target,
                  Scratch& scratch) const;

    std::optional<BlurMethod> m_method;
    std::vector<Scratch> m_scratch;
};

} // namespace satin::builtin
