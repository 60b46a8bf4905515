#pragma once

#include <cstdint>

namespace satin {

/// Interleaved channels. Alpha is straight and comes last.
enum class Channels : std::uint8_t { Grey = 1, GreyAlpha = 2, Rgb = 3, Rgba = 4 };

/// Unsigned samples in the machine's byte order.
enum class Depth : std::uint8_t { Eight = 8, Sixteen = 16 };

struct PixelFormat {
    Channels channels = Channels::Rgb;
    Depth depth = Depth::Eight;

    constexpr int channelCount() const { return static_cast<int>(channels); }
    constexpr bool hasAlpha() const { return channelCount() % 2 == 0; }
    constexpr int colourCount() const { return channelCount() < 3 ? 1 : 3; }
    constexpr int bits() const { return static_cast<int>(depth); }
    constexpr int bytesPerSample() const { return bits() / 8; }
    constexpr int bytesPerPixel() const { return channelCount() * bytesPerSample(); }
    constexpr int maximum() const { return (1 << bits()) - 1; }
    /// Sample units in one 8-bit level: 1 or 257.
    constexpr int unitsPerLevel() const { return maximum() / 255; }

    bool operator==(const PixelFormat&) const = default;
};

/// Calls `function` with a zero of the depth's sample type, so that one generic lambda serves both depths.
template <typename Function>
decltype(auto) withSampleType(Depth depth, Function&& function)
{
    return depth == Depth::Eight ? function(std::uint8_t{}) : function(std::uint16_t{});
}

} // namespace satin
