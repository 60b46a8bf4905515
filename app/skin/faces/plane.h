#pragma once

// Small square images of floats, and the filters that a skin's map is made with. Lengths are in their pixels.

#include <algorithm>
#include <complex>
#include <span>
#include <vector>

namespace satin::skin {

/// x is the real part, and y, which runs down, the imaginary. So multiplying turns and scales. A pixel's
/// centre lies half a unit from its corner.
using Position = std::complex<double>;

struct Plane {
    explicit Plane(int length = 0) : side(length), values(static_cast<std::size_t>(length) * length) {}

    float& at(int x, int y) { return values[static_cast<std::size_t>(y) * side + x]; }
    float at(int x, int y) const { return values[static_cast<std::size_t>(y) * side + x]; }
    /// Bilinear. Edge pixels repeat.
    float sample(Position position) const;

    int side;
    std::vector<float> values;
};

/// A plane of `function(value, otherValues...)` for each pixel.
template <typename Function, typename... Planes>
Plane mapped(const Function& function, Plane first, const Planes&... others)
{
    for (std::size_t index = 0; index < first.values.size(); ++index)
        first.values[index] = function(first.values[index], others.values[index]...);
    return first;
}

/// A plane of `function(centre)` for each pixel.
template <typename Function>
Plane drawn(int side, const Function& function)
{
    Plane plane(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            plane.at(x, y) = static_cast<float>(function(Position(x + 0.5, y + 0.5)));
    }
    return plane;
}

/// 0 at `from` and 1 at `to`, which may lie either way round, with a smooth step between.
inline float ramp(float value, float from, float to)
{
    const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

/// Sets the pixels whose centres lie inside the polygon to 1.
void fillPolygon(Plane& plane, std::span<const Position> corners);

/// With a Gaussian. Edge pixels repeat.
Plane blurred(const Plane& plane, double sigma);
/// The largest or the smallest value within a square that reaches `radius` from each pixel.
Plane dilated(const Plane& plane, int radius);
Plane eroded(const Plane& plane, int radius);

/// What `seeds` can flood: each pixel gets the most that reaches it by a path on which nothing is lower.
Plane flooded(const Plane& plane, const Plane& seeds);

/// The value that `share` of the pixels where `region` is over a half do not exceed. Zero if there are none.
float percentile(const Plane& plane, const Plane& region, double share);

} // namespace satin::skin
