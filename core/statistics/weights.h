#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace satin {

/// The share of red, green and blue in luminance, in parts of 10,000. Rec. 709 by default.
struct Weights {
    static constexpr int total = 10'000;

    int red = 2126;
    int green = 7152;
    int blue = 722;

    static constexpr Weights rec709() { return {}; }
    static constexpr Weights rec601() { return {2990, 5870, 1140}; }
    /// Scales any three non-negative numbers, not all zero. Throws a Usage error for others.
    static Weights fromRatios(double red, double green, double blue);
    /// `rec709`, `rec601` or `X,Y,Z`. Throws a Usage error for anything else.
    static Weights parse(std::string_view text);

    /// What `parse` reads back.
    std::string name() const;

    /// Throws a Usage error unless the weights are non-negative and sum to `total`.
    void validate() const;

    /// Luminance rounded half up, in the samples' own units.
    constexpr std::uint32_t level(std::uint32_t r, std::uint32_t g, std::uint32_t b) const
    {
        return (red * r + green * g + blue * b + total / 2) / total;
    }

    /// The same for a pixel of one colour channel or three.
    template <typename Sample>
    constexpr int levelOf(const Sample* pixel, int colourCount) const
    {
        return colourCount == 1 ? pixel[0] : static_cast<int>(level(pixel[0], pixel[1], pixel[2]));
    }

    bool operator==(const Weights&) const = default;
};

} // namespace satin
