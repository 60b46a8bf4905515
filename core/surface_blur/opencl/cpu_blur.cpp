#include "surface_blur/opencl/cpu_blur.h"

#include "image/tile_grid.h"

namespace satin::opencl {
namespace {

constexpr int strip = 16;
/// The widest vector's size, to which every array in the scratch is aligned.
constexpr int alignment = 128;
/// Beyond this, the level method is the faster on photographs.
constexpr int largestDirectRadius = 5;
/// Beyond this, a row's weights overflow the 16-bit lanes of pairs_cpu.cl.
constexpr int largestPairsRadius = 12;

/// The forms of table_terms_cpu.cl, and the numbers that each needs.
struct TableSums {
    enum Form { Halves, Packed, Wide };

    explicit TableSums(const BlurPlan& plan)
    {
        // A term is the difference of two taps. Its lanes have 16 bits where they can, and 32 with alpha.
        const std::int64_t largestTerm = 2 * std::max(plan.largestMoment(), plan.largestWeight());
        const std::int64_t rowsPerTerm = (plan.weighsAlpha ? 0x7FFF'FFFF : 0x7FFF) / largestTerm;
        numbers.s[0] = static_cast<int>(std::min<std::int64_t>(rowsPerTerm, plan.side()));
        if (plan.fits32(plan.taps()) && rowsPerTerm >= 2) {
            form = Halves;
        } else if (const auto packing = plan.packing()) {
            form = Packed;
            numbers = {
                {plan.weighsAlpha ? numbers.s[0] : plan.side(), packing->weightBits, packing->coarseBits}};
        }
    }

    Form form = Wide;
    cl_int8 numbers{};
};

/// The size of the arrays of `Walk` in levels_cpu.cl, with some to spare.
int levelScratchBytes(const BlurPlan& plan, int strips, int rows)
{
    constexpr int slots = 32;
    constexpr int tableBytes = 32'768;
    const bool eightBits = plan.format.depth == Depth::Eight;
    const bool wide = eightBits ? TableSums(plan).form == TableSums::Wide : plan.weighsAlpha;
    const int levelBytes = wide ? 16 : 8;
    const int sums = (slots + 1) * (strip + 1) + slots * (rows + 1);
    const int ends = rows * ((piecesOf(plan.side(), strip) + 2) * strip + 8);
    const int masks = slots + (rows + 1) * strips + 4 * strip;
    return tableBytes + (8 * sums + (eightBits ? 1 : 2) * ends) * levelBytes + masks * 4;
}

/// The cheapest form of wide_sums_cpu.cl, for rows that give each lane `rowTaps`.
int wideFormFor(const BlurPlan& plan, int rowTaps)
{
    constexpr int clipped = 0;
    constexpr int unclipped = -1;
    if (plan.peak <= 0x7FFF && (plan.weighsAlpha || plan.fits32(rowTaps)))
        return plan.slope;
    return plan.peak / plan.slope < plan.format.maximum() ? clipped : unclipped;
}

/// Tiles of at most `largest`, but enough of them that every core has some.
TileGrid tilesFor(Size size, Size largest, int cores)
{
    constexpr int lowest = 32;
    const Rect padded{0, 0, roundedUp(size.width, strip), roundedUp(size.height, 2)};
    TileGrid grid(padded, largest);
    // Few tiles should divide evenly among the cores; of many, an odd one hardly matters.
    const int wanted = grid.count() < 4 * cores ? roundedUp(grid.count(), cores) : grid.count();
    if (grid.columns() * piecesOf(wanted, grid.columns()) == wanted || grid.count() < cores)
        grid =
            TileGrid(padded, {largest.width,
                              std::max(lowest, piecesOf(padded.height, piecesOf(wanted, grid.columns())))});
    else
        grid = TileGrid(padded, {piecesOf(padded.width, piecesOf(wanted, grid.rows())), largest.height});
    grid.tileSize = {roundedUp(grid.tileSize.width, strip), roundedUp(grid.tileSize.height, 2)};
    return grid;
}

} // namespace

CpuBlur::Variant CpuBlur::variantFor(const BlurPlan& plan) const
{
    const bool pairsFit = m_tuning.pairs && plan.format.depth == Depth::Eight &&
                          plan.radius <= largestPairsRadius &&
                          plan.fits32(plan.taps() * (plan.weighsAlpha ? 1 : plan.slope));
    const Method fastest = plan.radius <= largestDirectRadius ? Method::Direct : Method::Levels;
    if (plan.requiredMethod().value_or(m_tuning.method.value_or(fastest)) == Method::Levels)
        return Variant::Levels;
    return pairsFit ? Variant::Pairs : Variant::WidePairs;
}

ProgramRecipe CpuBlur::recipeFor(const BlurPlan& plan) const
{
    ProgramRecipe recipe = blurRecipe(m_tuning, plan, {});
    const Variant variant = variantFor(plan);
    const bool eightBits = plan.format.depth == Depth::Eight;
    if (variant == Variant::WidePairs) {
        recipe.add({"surface_blur/wide_pairs_cpu.cl"}, {{"FORM", wideFormFor(plan, 2 * plan.side())}});
    } else if (variant == Variant::Pairs) {
        recipe.add({"surface_blur/pairs_cpu.cl"});
    } else if (eightBits) {
        recipe.add({"surface_blur/levels_cpu.cl"}, {{"SUMS", TableSums(plan).form}});
    } else {
        recipe.add({"surface_blur/levels_cpu.cl"}, {{"BROAD", LevelScale(plan).broad()}, {"PIXELS", 8}});
    }
    return recipe;
}

Interval CpuBlur::enqueue(const Program& program, const BlurJob& job)
{
    const BlurPlan& plan = job.plan;
    const Variant variant = variantFor(plan);
    const int cores = std::max(1, program.queue.info().computeUnits);
    // The level method pays for its margins; the direct one wants its planes in the cache.
    const Size largest = variant == Variant::Levels ? Size{1024, std::max(256, 6 * plan.radius)}
                                                    : Size{512, std::max(48, 4 * plan.radius)};
    const TileGrid grid = tilesFor(job.rect.size(), largest, cores);

    const int strips = grid.tileSize.width / strip + piecesOf(plan.side(), strip);
    // An odd number of strips keeps a column's rows from crowding into a few sets of the cache.
    const int pitch = ((strips + 1) | 1) * strip;
    const int rows = grid.tileSize.height + plan.side() + 1;
    const int planeSize = roundedUp(pitch * rows, alignment);
    const int planesBytes = (2 + plan.format.channelCount()) * planeSize * plan.format.bytesPerSample();

    const bool eightBits = plan.format.depth == Depth::Eight;
    cl_int8 arguments{};
    int methodBytes = 0;
    if (variant == Variant::Levels) {
        arguments = eightBits ? TableSums(plan).numbers : vectorOf(LevelScale(plan));
        if (!eightBits)
            arguments.s[7] = wideFormFor(plan, 2 * piecesOf(plan.side(), strip));
        methodBytes = levelScratchBytes(plan, strips, grid.tileSize.height);
    } else {
        // `Pairs` in either kernel: some planes, and 16 bytes of sums for each column.
        arguments = {{planeSize / 2}};
        methodBytes = (variant == Variant::Pairs ? 3 : 5) * arguments.s[0] * 4 + 16 * pitch;
    }

    const int share = planesBytes + roundedUp(methodBytes, alignment);
    const auto workers = static_cast<std::size_t>(std::min(cores, grid.count()));
    const auto& nextTile = m_nextTile.reserve(program.queue, 1);
    nextTile.fill(0, 1);
    BlurKernel<cl_int2, cl_int4, cl_int8, Buffer<cl_uchar>, Buffer<cl_int>> kernel(program, "blurTiles");
    const cl::Event event = kernel.launch({{workers, 1, 1}}, job, vectorOf(grid.tileSize),
                                          {{pitch, planeSize, planesBytes, share}}, arguments,
                                          m_scratch.reserve(program.queue, workers * share), nextTile);
    return {event, event};
}

} // namespace satin::opencl
