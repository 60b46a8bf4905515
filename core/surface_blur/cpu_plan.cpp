#include "surface_blur/cpu_plan.h"

#include "surface_blur/step_scale.h"

namespace satin {
namespace {

/// Beyond these radii, the level method is the faster on detailed photographs at 8 bits.
constexpr int largestNarrowRadius = 7;
constexpr int largestWideRadius = 5;

/// A difference saturates at the largest signed byte, so that must be out of reach.
bool tapsFitBytes(const BlurPlan& plan)
{
    return plan.format.depth == Depth::Eight && !plan.weighsAlpha && plan.peak <= 0xFF &&
           plan.weightOf(0x7F) == 0;
}

/// The cheapest direct form that takes any depth.
int directFormFor(const BlurPlan& plan, int rowTaps)
{
    if (plan.peak <= 0x7FFF && (plan.weighsAlpha || plan.fits32(rowTaps)))
        return kernels::DIRECT_SLOPE_1 + plan.slope / 2;
    return plan.peak / plan.slope < plan.format.maximum() ? kernels::DIRECT_CLIPPED
                                                          : kernels::DIRECT_UNCLIPPED;
}

int formFor(const BlurPlan& plan, CpuChoice choice)
{
    const bool inBytes = choice.narrow && tapsFitBytes(plan);
    const bool isDeep = plan.format.depth == Depth::Sixteen;
    const bool isNarrow = choice.narrow && !isDeep && (plan.radius + 1) * plan.peak <= 0x7FFF &&
                          plan.fits32(plan.taps() * (plan.weighsAlpha ? 1 : plan.slope));
    const BlurMethod fastest = plan.radius <= (isNarrow ? largestNarrowRadius : largestWideRadius)
                                   ? BlurMethod::Direct
                                   : BlurMethod::Levels;
    if (plan.requiredMethod().value_or(choice.method.value_or(fastest)) == BlurMethod::Direct)
        return inBytes    ? kernels::BYTES_DIRECT
               : isNarrow ? kernels::DIRECT_NARROW
                          : directFormFor(plan, plan.side());
    if (inBytes)
        return kernels::BYTES_BY_LEVEL;
    if (!isDeep)
        return plan.fits32(plan.taps()) ? kernels::LEVELS_8 : kernels::LEVELS_8_WIDE;
    const StepScale scale = stepScaleFor(plan);
    return isBroad(&scale) ? kernels::LEVELS_16_BROAD : kernels::LEVELS_16;
}

bool takesLevels(const kernels::CpuBlur& blur)
{
    return blur.form == kernels::BYTES_BY_LEVEL || blur.form >= kernels::LEVELS_16;
}

} // namespace

kernels::CpuBlur cpuBlurFor(const BlurPlan& plan, CpuChoice choice)
{
    kernels::CpuBlur blur{.form = formFor(plan, choice),
                          .weighsAlpha = plan.weighsAlpha,
                          .radius = plan.radius,
                          .peak = plan.peak,
                          .slope = plan.slope,
                          .levelShift = plan.levelShift};
    if (blur.form <= kernels::BYTES_BY_LEVEL) {
        // At least four, since a moment is at most 64 * 127.
        const auto tapsPerSum =
            static_cast<int>(0x7FFF / std::max(plan.largestMoment(), plan.largestWeight()));
        blur.pairsPerSum = tapsPerSum / 2;
        // Higher bands make the tables cheaper, and leave more of a window's rows to direct sums.
        blur.bandRows = std::min(tapsPerSum, plan.radius <= 30   ? kernels::MOST_BAND_ROWS
                                             : plan.radius <= 60 ? 4
                                                                 : 3);
        blur.mostLevels = choice.method ? 0 : 28 + plan.radius / 2;
    } else if (plan.requiredMethod() == BlurMethod::Levels) {
        blur.scale = stepScaleFor(plan);
        // The narrowest vector has four lanes, each of which takes two taps.
        blur.fallbackForm = directFormFor(plan, 2 * piecesOf(plan.side(), 8));
    }
    return blur;
}

TileGrid tilesFor(const kernels::CpuBlur& blur, Rect rect, int cores)
{
    // Large tiles spread the cost of the level method's margins. Direct sums need planes that fit the cache.
    const Size largest = takesLevels(blur)
                             ? Size{1024, std::clamp(6 * blur.radius, 256, kernels::MOST_TILE_ROWS)}
                             : Size{1024, std::max(32, 4 * blur.radius)};
    TileGrid grid = tilesForCores(rect, largest, cores);
    grid.tileSize.width = roundedUp(grid.tileSize.width, kernels::WIDEST_VECTOR);
    return grid;
}

kernels::TileLayout layoutFor(const kernels::CpuBlur& blur, PixelFormat format, Size tileSize)
{
    const auto [width, height] = tileSize;
    // An odd number of vectors keeps a column's rows from crowding into a few sets of the cache.
    const int pitch = (piecesOf(coveredStrips(&blur, width) * kernels::STRIP, kernels::WIDEST_VECTOR) | 1) *
                      kernels::WIDEST_VECTOR;
    const int planeSize = pitch * ((height + sideOf(&blur) + kernels::MOST_BAND_ROWS) | 1);
    const int planesBytes =
        (format.channelCount() + format.colourCount()) * planeSize * kernels::planeDepthOf(blur.form) / 8;
    const int arraysBytes =
        std::max(takesLevels(blur) ? levelArraysFor(&blur, width, height).end : 0,
                 blur.form == kernels::BYTES_BY_LEVEL ? bandArraysFor(&blur, width, height).end : 0);
    return {.tileWidth = width,
            .tileHeight = height,
            .pitch = pitch,
            .planeSize = planeSize,
            .arraysOffset = planesBytes,
            .scratchBytes = planesBytes + roundedUp(arraysBytes, kernels::WIDEST_VECTOR)};
}

} // namespace satin
