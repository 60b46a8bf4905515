#pragma once

#include "image/view.h"
#include "surface_blur/byte_plan.h"

#include <array>
#include <vector>

namespace satin::builtin {

/// Blurs tiles whose taps fit bytes, as kernels/surface_blur/bytes_cpu.cl does. It keeps its memory between
/// calls, and is for one thread.
class ByteTiles {
public:
    /// Tests can ask for the code that a CPU without AVX2 gets.
    explicit ByteTiles(bool plain = false) : m_plain(plain) {}

    /// Any alpha must be opaque throughout the tile's windows.
    void blur(const View& source, Rect tile, const kernels::ByteArguments& arguments,
              const MutableView& target);

private:
    struct alignas(64) CacheLine {
        std::array<std::uint8_t, 64> bytes;
    };

    bool m_plain;
    std::vector<std::uint8_t> m_planes;
    std::vector<CacheLine> m_arrays;
};

} // namespace satin::builtin
