#include "metadata/resolution.h"

#include <cmath>

namespace satin {
namespace {

constexpr double metresAnInch = 0.0254;

} // namespace

std::optional<Resolution> tiffResolution(double x, double y, int unit)
{
    const double scale = unit == 2 ? 1 : unit == 3 ? 2.54 : 0;
    const auto plausible = [&](double value) { return value * scale >= 1 && value * scale < 1e6; };
    if (!plausible(x) || !plausible(y))
        return std::nullopt;
    return Resolution{x * scale, y * scale};
}

std::optional<Resolution> metricResolution(std::uint32_t x, std::uint32_t y)
{
    // 11,811 a metre is how these formats say 300 an inch.
    const auto inInches = [](std::uint32_t count) {
        const double whole = std::round(count * metresAnInch);
        return std::abs(whole / metresAnInch - count) < 1 ? whole : count * metresAnInch;
    };
    return tiffResolution(inInches(x), inInches(y), 2);
}

std::uint32_t pixelsAMetre(double pixelsAnInch)
{
    return static_cast<std::uint32_t>(std::lround(pixelsAnInch / metresAnInch));
}

} // namespace satin
