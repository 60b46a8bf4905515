#include "texture/texture_plan.h"

#include "base/rounding.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace satin {
namespace {

/// Kept rows are a power of two apart, and no further than one sigma.
int rowShiftOf(Texture texture)
{
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(1, texture.sizeTenths / 10)))) - 1;
}

/// Three sigmas.
int reachOf(Texture texture)
{
    return piecesOf(3 * texture.sizeTenths, 10);
}

std::vector<int> gaussianWeights(double variance, int reach)
{
    std::vector<double> curve(reach + 1);
    for (int tap = 0; tap <= reach; ++tap)
        curve[tap] = std::exp(-tap * tap / (2 * variance));
    const double area = 2 * std::accumulate(curve.begin(), curve.end(), 0.0) - curve[0];

    // Each weight is the step between two rounded tails, so the errors do not pile up in the centre.
    constexpr int total = 1 << kernels::TEXTURE_WEIGHT_BITS;
    std::vector<int> weights(reach + 1);
    double tail = 0;
    int roundedTail = 0;
    for (int tap = reach; tap > 0; --tap) {
        tail += curve[tap] * total / area;
        weights[tap] = static_cast<int>(std::lround(tail)) - roundedTail;
        roundedTail += weights[tap];
    }
    weights[0] = total - 2 * roundedTail;
    return weights;
}

} // namespace

Footprint Texture::footprint() const
{
    const int spacing = 1 << rowShiftOf(*this);
    return {.margin = reachOf(*this) + spacing - 1, .grid = spacing};
}

TexturePlan::TexturePlan(Texture texture) : arguments{texture.share, rowShiftOf(texture), reachOf(texture)}
{
    const double variance = texture.sizeTenths * texture.sizeTenths / 100.0;
    // Interpolating between kept rows blurs too, so the pass down the columns does that much less.
    const double interpolationVariance = ((1 << (2 * arguments.rowShift)) - 1) / 6.0;
    columnWeights = gaussianWeights(variance - interpolationVariance, arguments.reach);
    rowWeights = gaussianWeights(variance, arguments.reach);
}

int TexturePlan::keptRowCount(Rect rect) const
{
    return piecesOf(rect.bottom() - 1 - firstKeptRow(rect), 1 << arguments.rowShift) + 1;
}

} // namespace satin
