#pragma once

#include "backend/backend.h"
#include "surface_blur/builtin/plane.h"

namespace satin {

/// The engine in portable, threaded C++. It needs no driver and starts no process.
class BuiltinBackend final : public Backend {
public:
    /// Tests and benchmarks can force a `method` at 8 bits.
    explicit BuiltinBackend(std::optional<Method> method = {}) : m_method(method) {}

    static DeviceInfo info();

    DeviceInfo device() const override { return info(); }
    void prepare(PixelFormat /*format*/) override {}
    Timing blur(const Image& source, Rect rect, BlurSettings settings, Image& target) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;

private:
    /// One thread's memory, kept between calls.
    struct Scratch {
        builtin::Plane values;
        builtin::Plane alphas;
        std::vector<std::uint16_t> results;
        std::vector<std::uint64_t> sums;
    };

    void blurTile(const View& source, Rect tile, BlurSettings settings, const MutableView& target,
                  Scratch& scratch) const;

    std::optional<Method> m_method;
    std::vector<Scratch> m_scratch;
};

} // namespace satin
