#pragma once

#include "image/pixel_format.h"
#include "statistics/weights.h"

#include <array>
#include <cstdint>
#include <vector>

namespace satin {

/// One count a level: 256 or 65,536 of them.
using Histogram = std::vector<std::uint64_t>;

struct TallySettings {
    Weights weights;
    /// Whether to count each channel too, which takes about three times as long as luminance alone.
    bool channelHistograms = true;
};

/// The exact counts that a backend takes from a rectangle, fully transparent pixels left out.
struct Tally {
    Histogram luminance;
    /// Red, green and blue. Empty for a grey image, and unless asked for.
    std::vector<Histogram> channels;
    /// The sums of red, green and blue; for a grey image, the one sum three times.
    std::array<std::uint64_t, 3> sums{};

    /// All zero, in the shape that these settings give.
    static Tally empty(PixelFormat format, const TallySettings& settings);

    bool hasShapeOf(const Tally& other) const;

    /// Adds a tally of the same shape.
    Tally& operator+=(const Tally& other);

    bool operator==(const Tally&) const = default;
};

} // namespace satin
