#include "surface_blur/opencl/cpu_blur.h"

#include "image/tile_grid.h"
#include "kernels/surface_blur/level_layout_cpu.h"
#include "surface_blur/byte_plan.h"
#include "surface_blur/step_scale.h"

namespace satin::opencl {
namespace {

using kernels::STRIP;

/// The widest vector's size, to which every array in the scratch is aligned.
constexpr int alignment = 128;
/// Beyond this, the level method is the faster on photographs.
constexpr int largestCpuDirectRadius = 5;
/// Beyond this, a row's weights overflow the 16-bit lanes of pairs_cpu.cl.
constexpr int largestCpuPairsRadius = 12;

/// The cheapest form of sums that a plan's windows fit in level_taps8_cpu.clh, and the numbers that it needs.
struct TableSums {
    explicit TableSums(const BlurPlan& plan)
    {
        // A row adds one tap and subtracts another. A partial sum's lanes have 16 bits, or 32 with alpha.
        const std::int64_t largestChange = 2 * std::max(plan.largestMoment(), plan.largestWeight());
        const std::int64_t rowsThatFit = (plan.weighsAlpha ? 0x7FFF'FFFF : 0x7FFF) / largestChange;
        arguments.rowsPerPartial = static_cast<int>(std::min<std::int64_t>(rowsThatFit, plan.side()));
        if (plan.fits32(plan.taps()) && rowsThatFit >= 2) {
            form = SUMS_NARROW;
        } else if (const auto packing = plan.packing()) {
            form = SUMS_PACKED;
            arguments.weightBits = packing->weightBits;
            arguments.coarseBits = packing->coarseBits;
            // Without alpha, packed partial sums are as wide as the full ones.
            if (!plan.weighsAlpha)
                arguments.rowsPerPartial = plan.side();
        }
    }

    int form = SUMS_WIDE;
    kernels::LevelArguments8 arguments{};
};

/// The size of one level's weight and moment together. levels_cpu.cl does not compile with any other.
int levelBytesFor(const BlurPlan& plan)
{
    const bool wide =
        plan.format.depth == Depth::Eight ? TableSums(plan).form == SUMS_WIDE : plan.weighsAlpha;
    return wide ? 16 : 8;
}

/// The cheapest weight form of wide_sums_cpu.clh, for rows that give each lane `rowTaps`.
int weightFormFor(const BlurPlan& plan, int rowTaps)
{
    if (plan.peak <= 0x7FFF && (plan.weighsAlpha || plan.fits32(rowTaps)))
        return plan.slope;
    const bool anyOutOfReach = plan.peak / plan.slope < plan.format.maximum();
    return anyOutOfReach ? kernels::CLIPPED_DISTANCES : kernels::UNCLIPPED_DISTANCES;
}

std::optional<kernels::ByteArguments> bytesFor(const BlurPlan& plan, const Tuning& tuning)
{
    return tuning.pairs ? byteArgumentsFor(plan, tuning.method) : std::nullopt;
}

/// With more groups of levels than this near a pixel, bands are the faster. A forced method always takes
/// them.
int mostSlotsFor(const BlurPlan& plan, const Tuning& tuning)
{
    return tuning.method ? 0 : 3 + plan.radius / 14;
}

/// Tiles of whole strips and pairs of rows.
TileGrid tilesFor(Size size, Size largest, int cores)
{
    TileGrid grid =
        tilesForCores({0, 0, roundedUp(size.width, STRIP), roundedUp(size.height, 2)}, largest, cores);
    grid.tileSize = {roundedUp(grid.tileSize.width, STRIP), roundedUp(grid.tileSize.height, 2)};
    return grid;
}

/// The planes for tiles of this size. The method's arrays are still to be added to `bytesPerItem`.
kernels::TileLayout planesFor(const BlurPlan& plan, Size tileSize)
{
    const int strips = kernels::stripsIn(tileSize.width) + kernels::stripsIn(plan.side());
    // An odd number of strips keeps a column's rows from crowding into a few sets of the cache.
    const int pitch = ((strips + 1) | 1) * STRIP;
    const int planeSize =
        roundedUp(pitch * (tileSize.height + plan.side() + kernels::MOST_BAND_ROWS), alignment);
    const int bytes =
        (kernels::INPUT_PLANES + plan.format.channelCount()) * planeSize * plan.format.bytesPerSample();
    return {.tileWidth = tileSize.width,
            .tileHeight = tileSize.height,
            .pitch = pitch,
            .planeSize = planeSize,
            .methodOffset = bytes,
            .bytesPerItem = bytes};
}

} // namespace

CpuBlur::Variant CpuBlur::variantFor(const BlurPlan& plan) const
{
    if (const auto bytes = bytesFor(plan, m_tuning))
        return bytes->bandRows > 0 ? Variant::Levels : Variant::Bytes;
    const bool pairsFit = m_tuning.pairs && plan.format.depth == Depth::Eight &&
                          plan.radius <= largestCpuPairsRadius &&
                          plan.fits32(plan.taps() * (plan.weighsAlpha ? 1 : plan.slope));
    const BlurMethod fastest =
        plan.radius <= largestCpuDirectRadius ? BlurMethod::Direct : BlurMethod::Levels;
    if (plan.requiredMethod().value_or(m_tuning.method.value_or(fastest)) == BlurMethod::Levels)
        return Variant::Levels;
    return pairsFit ? Variant::Pairs : Variant::Direct;
}

ProgramRecipe CpuBlur::recipeFor(const BlurPlan& plan) const
{
    ProgramRecipe recipe = blurRecipe(m_tuning, plan, {});
    switch (variantFor(plan)) {
    case Variant::Bytes:
        recipe.add({"surface_blur/bytes_cpu.cl"});
        break;
    case Variant::Pairs:
        recipe.add({"surface_blur/pairs_cpu.cl"});
        break;
    case Variant::Direct:
        recipe.add({"surface_blur/direct_cpu.cl"}, {{"WEIGHT_FORM", weightFormFor(plan, 2 * plan.side())}});
        break;
    case Variant::Levels:
        recipe.add({"surface_blur/levels_cpu.cl"}, {{"LEVEL_BYTES", levelBytesFor(plan)}});
        if (plan.format.depth == Depth::Eight) {
            recipe.definitions["SUMS"] = TableSums(plan).form;
        } else {
            const StepScale scale = stepScaleFor(plan);
            recipe.definitions["BROAD_SCALE"] = isBroad(&scale);
        }
        break;
    }
    return recipe;
}

Interval CpuBlur::enqueue(const Program& program, const BlurJob& job)
{
    const BlurPlan& plan = job.plan;
    const Variant variant = variantFor(plan);
    const int cores = std::max(1, program.queue.info().computeUnits);
    const auto bytes = bytesFor(plan, m_tuning);
    // Large tiles spread the cost of the level method's margins. Direct sums need planes that fit the cache.
    const Size largest =
        variant == Variant::Levels ? largestLevelTile(plan.radius) : Size{512, std::max(48, 4 * plan.radius)};
    const TileGrid grid = tilesFor(job.rect.size(), largest, cores);
    kernels::TileLayout layout = planesFor(plan, grid.tileSize);

    const auto launch = [&]<typename... Arguments>(int methodBytes, const Arguments&... arguments) {
        layout.bytesPerItem += roundedUp(methodBytes, alignment);
        const auto items = static_cast<std::size_t>(std::min(cores, grid.count()));
        const auto& scratch = m_scratch.reserve(program.queue, items * layout.bytesPerItem);
        const auto& nextTile = m_nextTile.reserve(program.queue, 1);
        nextTile.fill(0, 1);
        BlurKernel<kernels::TileLayout, Buffer<cl_uchar>, Buffer<cl_int>, Arguments...> kernel(program,
                                                                                               "blurTiles");
        const cl::Event event = kernel.launch({{items, 1, 1}}, job, layout, scratch, nextTile, arguments...);
        return Interval{event, event};
    };

    if (variant == Variant::Bytes)
        return launch(0, bytes.value());
    if (variant != Variant::Levels) {
        const int planes =
            variant == Variant::Pairs ? kernels::PAIRS_KERNEL_PLANES : kernels::DIRECT_KERNEL_PLANES;
        return launch(pairArraysBytes(&layout, planes));
    }
    const bool eightBits = plan.format.depth == Depth::Eight;
    const kernels::LevelArrays arrays = kernels::levelArraysFor(
        layout.tileWidth, layout.tileHeight, plan.side(), levelBytesFor(plan), eightBits ? 1 : 2);
    if (eightBits) {
        kernels::LevelArguments8 arguments = TableSums(plan).arguments;
        arguments.bytes = bytes.value_or(kernels::ByteArguments{});
        arguments.mostSlots = mostSlotsFor(plan, m_tuning);
        arguments.bandArrays = roundedUp(arrays.end, alignment);
        return launch(arguments.bandArrays + byteArraysSizeFor(arguments.bytes, grid.tileSize), arguments);
    }
    // The exact fallback takes a row of a window sixteen taps at a time, two to a lane.
    const int fallbackForm = weightFormFor(plan, 2 * piecesOf(plan.side(), 16));
    return launch(arrays.end, kernels::LevelArguments16{stepScaleFor(plan), fallbackForm});
}

} // namespace satin::opencl
