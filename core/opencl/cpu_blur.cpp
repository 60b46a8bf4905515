#include "opencl/cpu_blur.h"

#include "image/tile_grid.h"

namespace satin::opencl {
namespace {

constexpr int strip = 16;
/// The widest vector's size, to which every array in the scratch is aligned.
constexpr int alignment = 128;
/// Beyond this, the level method is the faster on photographs.
constexpr int largestDirectRadius = 6;
/// Beyond this, a row's weights overflow the 16-bit lanes of pairs_cpu.cl.
constexpr int largestPairsRadius = 12;

/// The forms of level_terms_cpu.cl, and the two numbers that each needs.
struct LevelSums {
    enum Form { Halves, Packed, Wide };

    explicit LevelSums(const BlurPlan& plan)
    {
        // A term is the difference of two taps, and must fit 16 bits.
        const auto rowsPerTerm =
            static_cast<int>(32'767 / (2 * std::max(plan.largestMoment(), plan.largestWeight())));
        if (plan.format.depth == Depth::Eight && plan.fits32(plan.taps()) &&
            (plan.weighsAlpha || rowsPerTerm >= 2)) {
            form = Halves;
            format = {{rowsPerTerm, 0}};
        } else if (const auto packing = plan.packing()) {
            form = Packed;
            format = {{packing->weightBits, packing->coarseBits}};
        }
    }

    /// The size of the arrays of `Walk` in levels_cpu.cl, with some to spare.
    int scratchBytes(const BlurPlan& plan, int strips, int rows) const
    {
        constexpr int slots = 32;
        constexpr int tableRows = 512;
        const int sums = tableRows + (slots + 1) * (strip + 1) + slots * (rows + 1);
        const int ends = rows * ((piecesOf(plan.side(), strip) + 2) * strip + 8);
        const int masks = slots + (rows + 1) * strips + 4 * strip;
        return sums * (form == Wide ? 128 : 64) + ends * (form == Wide ? 32 : 8) + masks * 4;
    }

    Form form = Wide;
    cl_int2 format{};
};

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
    const Method fastest =
        plan.radius <= (pairsFit ? largestDirectRadius : 3) ? Method::Direct : Method::Levels;
    if (plan.requiredMethod().value_or(m_tuning.method.value_or(fastest)) == Method::Levels)
        return Variant::Levels;
    return pairsFit ? Variant::Pairs : Variant::Direct;
}

ProgramRecipe CpuBlur::recipeFor(const BlurPlan& plan) const
{
    ProgramRecipe recipe = blurRecipe(m_tuning, plan, {"vectors_cpu.cl", "tiles_cpu.cl"});
    const Variant variant = variantFor(plan);
    if (variant == Variant::Levels) {
        recipe.files.insert(recipe.files.end(), {"interpolation.cl", "level_terms_cpu.cl", "levels_cpu.cl"});
        recipe.definitions["SUMS"] = LevelSums(plan).form;
    } else {
        recipe.files.emplace_back(variant == Variant::Pairs ? "pairs_cpu.cl" : "direct_cpu.cl");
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

    cl_int2 arguments{};
    int methodBytes = 0;
    if (variant == Variant::Levels) {
        const LevelSums sums(plan);
        arguments = sums.format;
        methodBytes = sums.scratchBytes(plan, strips, grid.tileSize.height);
    } else if (variant == Variant::Pairs) {
        arguments = {{planeSize / 2, 0}};
        methodBytes = (3 * arguments.s[0] + 4 * pitch) * 4;
    }

    const int share = planesBytes + roundedUp(methodBytes, alignment);
    const auto workers = static_cast<std::size_t>(std::min(cores, grid.count()));
    const auto& nextTile = m_nextTile.reserve(program.queue, 1);
    nextTile.fill(0, 1);
    BlurKernel<cl_int2, cl_int4, cl_int2, Buffer<cl_uchar>, Buffer<cl_int>> kernel(program, "blurTiles");
    const cl::Event event = kernel.launch({{workers, 1, 1}}, job, vectorOf(grid.tileSize),
                                          {{pitch, planeSize, planesBytes, share}}, arguments,
                                          m_scratch.reserve(program.queue, workers * share), nextTile);
    return {event, event};
}

} // namespace satin::opencl
