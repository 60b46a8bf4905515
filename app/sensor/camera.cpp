#include "sensor/camera.h"

#include <algorithm>
#include <cmath>

namespace satin {
namespace {

bool isPlausibleWhite(Colour white)
{
    constexpr double widestRatio = 64;
    return std::ranges::all_of(white, [&](double part) {
        return std::isfinite(part) && part > 0 && part * widestRatio > std::ranges::max(white);
    });
}

} // namespace

void Camera::takeMatrix(const ColourMatrix& stated)
{
    const ColourMatrix fromSrgb = product(stated, xyzFromSrgb);
    if (isPlausibleWhite(mapped(fromSrgb, {1, 1, 1})) &&
        std::abs(determinantOf(keepingWhite(fromSrgb))) > 1e-4)
        fromXyz = stated;
}

void Camera::takeNeutral(Colour stated)
{
    if (isPlausibleWhite(stated))
        neutral = stated;
}

} // namespace satin
