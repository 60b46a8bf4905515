#include "opencl/gpu_blur.h"

#include "image/tile_grid.h"

#include <limits>

namespace satin::opencl {
namespace {

/// Beyond these, the level method is the faster on photographs.
constexpr int largestPairsRadius = 12;
constexpr int largestDirectRadius = 6;
/// The largest peak that half precision holds exactly.
constexpr int largestPairsPeak = 2047;

/// Whole pixels of one colour or of three, and whole warps and wavefronts.
constexpr int pairsGroupWidth = 192;
constexpr int pairsTileHeight = 32;
constexpr int directRows = 4;
constexpr int mendItems = 64;

std::size_t groupsFor(int length, int step)
{
    return static_cast<std::size_t>(piecesOf(length, step));
}

/// How levels_gpu.cl is laid out for a plan. A work-item keeps at most 64 words of sums in its registers.
struct LevelLayout {
    LevelLayout(const BlurPlan& plan, const Tuning& tuning)
    {
        const bool eightBits = plan.format.depth == Depth::Eight;
        const bool narrow = eightBits && plan.fits32(plan.taps() * plan.slope);
        lanes = narrow ? 16 : 8;
        strip = 2 * lanes;
        widenStrips = eightBits && !narrow && plan.fits32(plan.side() * strip * plan.slope);
        momentBits = narrow || widenStrips ? 32 : 64;
        weightBits =
            widenStrips || plan.largestWeight() * plan.taps() <= std::numeric_limits<std::uint32_t>::max()
                ? 32
                : 64;
        paired = tuning.pairs && narrow && !plan.weighsAlpha && plan.peak / plan.slope + lanes <= 127;
        levelsPerGroup = eightBits ? lanes : lanes - 1;
        groups = (plan.format.maximum() >> plan.levelShift) / levelsPerGroup + 1;

        // `Shared` in the kernel, for each column.
        const int sumsBytes = momentBits / 4;
        const int columnBytes = (plan.weighsAlpha ? 18 : 9) +
                                (2 * sumsBytes + 2) * plan.format.bytesPerSample() + sumsBytes / 2 + 1;
        strips = (std::size_t{512} * columnBytes <= tuning.localMemoryBytes ? 512 : 256) / strip;
    }

    int weightBits;
    int momentBits;
    int lanes;
    int strip;
    int strips;
    bool widenStrips;
    bool paired;
    int levelsPerGroup;
    int groups;
};

} // namespace

GpuBlur::Variant GpuBlur::variantFor(const BlurPlan& plan) const
{
    const bool pairsFit = m_tuning.pairs && plan.format.depth == Depth::Eight &&
                          plan.radius <= largestPairsRadius && plan.peak <= largestPairsPeak &&
                          plan.fits32(plan.taps());
    const Method fastest = pairsFit || plan.radius <= largestDirectRadius ? Method::Direct : Method::Levels;
    if (plan.requiredMethod().value_or(m_tuning.method.value_or(fastest)) == Method::Levels)
        return Variant::Levels;
    return pairsFit ? Variant::Pairs : Variant::Direct;
}

ProgramRecipe GpuBlur::recipeFor(const BlurPlan& plan) const
{
    const bool nvidia = m_tuning.nvidiaPtx && !m_tuning.portable;
    ProgramRecipe recipe;
    switch (variantFor(plan)) {
    case Variant::Pairs:
        recipe = blurRecipe(m_tuning, plan, {"pair_arithmetic_gpu.cl", "pairs_gpu.cl"});
        recipe.definitions.insert(
            {{"RADIUS", plan.radius}, {"GROUP_WIDTH", pairsGroupWidth}, {"TILE_HEIGHT", pairsTileHeight}});
        break;
    case Variant::Direct:
        recipe = blurRecipe(m_tuning, plan, {"direct_gpu.cl"});
        recipe.definitions["WIDE"] = !plan.fits32(plan.taps() * plan.slope);
        break;
    case Variant::Levels:
        const LevelLayout layout(plan, m_tuning);
        recipe = blurRecipe(m_tuning, plan,
                            {"pair_arithmetic_gpu.cl", "interpolation.cl", "spans_gpu.cl", "levels_gpu.cl"});
        recipe.definitions.insert({{"LANES", layout.lanes},
                                   {"STRIP", layout.strip},
                                   {"STRIPS", layout.strips},
                                   {"WEIGHT_BITS", layout.weightBits},
                                   {"MOMENT_BITS", layout.momentBits},
                                   {"WIDEN_STRIPS", layout.widenStrips},
                                   {"PAIRED", layout.paired}});
        // Left alone, NVIDIA's compiler takes so many registers that only one work-group fits a compute unit.
        if (nvidia && layout.momentBits == 32)
            recipe.options = "-cl-nv-maxrregcount=128";
        if (plan.format.depth == Depth::Sixteen) {
            recipe.files.emplace_back("mend_gpu.cl");
            recipe.definitions["MEND_ITEMS"] = mendItems;
        }
        break;
    }
    recipe.definitions["NVIDIA_PTX"] = nvidia;
    return recipe;
}

std::optional<Interval> GpuBlur::enqueue(const Program& program, const BlurJob& job)
{
    const Variant variant = variantFor(job.plan);
    if (variant == Variant::Levels)
        return enqueueLevels(program, job);
    return variant == Variant::Pairs ? enqueuePairs(program, job) : enqueueDirect(program, job);
}

std::optional<Interval> GpuBlur::enqueuePairs(const Program& program, const BlurJob& job) const
{
    BlurKernel<> kernel(program, "blurPairs");
    if (std::min(kernel.largestGroup(), m_tuning.largestWorkGroup) < pairsGroupWidth)
        return std::nullopt;
    const int samples = job.rect.width * job.plan.format.colourCount();
    const cl::Event event =
        kernel.launch({{groupsFor(samples, pairsGroupWidth), groupsFor(job.rect.height, pairsTileHeight), 1},
                       pairsGroupWidth},
                      job);
    return Interval{event, event};
}

std::optional<Interval> GpuBlur::enqueueDirect(const Program& program, const BlurJob& job) const
{
    BlurKernel<> kernel(program, "blurDirect");
    const std::size_t items = std::min({kernel.largestGroup(), m_tuning.largestWorkGroup, std::size_t{128}});
    if (items == 0)
        return std::nullopt;
    const int samples = job.rect.width * job.plan.format.colourCount();
    const cl::Event event = kernel.launch(
        {{groupsFor(samples, static_cast<int>(items)), groupsFor(job.rect.height, directRows), 1}, items},
        job);
    return Interval{event, event};
}

std::optional<Interval> GpuBlur::enqueueLevels(const Program& program, const BlurJob& job)
{
    const BlurPlan& plan = job.plan;
    const LevelLayout layout(plan, m_tuning);
    BlurKernel<cl_int2, cl_int, Buffer<cl_int2>> findSpans(program, "findSpans");
    BlurKernel<cl_int2, cl_int, Buffer<cl_int2>, Buffer<cl_uint>> blurLevels(program, "blurLevels");
    std::optional<BlurKernel<Buffer<cl_uint>>> mend;
    if (plan.format.depth == Depth::Sixteen)
        mend.emplace(program, "mendSamples");

    // Narrow tiles hold fewer levels, and wide ones have less margin for their size.
    const auto allowed = static_cast<int>(
        std::min({findSpans.largestGroup(), blurLevels.largestGroup(), m_tuning.largestWorkGroup}));
    const int strips =
        std::min({layout.strips, allowed / layout.lanes, (plan.radius <= 55 ? 256 : 512) / layout.strip});
    const int widest = strips * layout.strip - plan.side();
    if (widest < layout.strip || (mend && (mend->largestGroup() < mendItems || allowed < mendItems)))
        return std::nullopt;
    const TileGrid grid(Rect::of(job.rect.size()), {widest, std::max(192, 5 * plan.radius)});

    const std::size_t colours = plan.format.colourCount();
    const std::size_t columns = grid.columns();
    const std::size_t rows = grid.rows();
    const std::size_t items = strips * layout.lanes;
    const std::size_t mendGroups = piecesOf<std::size_t>(job.rect.area() * colours, 32 * mendItems);
    const auto& spans =
        m_spans.reserve(program.queue, columns * rows * colours * layout.groups * layout.strips);
    const auto& unsafe = m_unsafe.reserve(program.queue, mend ? mendGroups * mendItems : 1);

    Interval interval;
    interval.first = findSpans.launch({{colours, columns, rows}, items}, job, vectorOf(grid.tileSize),
                                      layout.groups, spans);
    if (mend)
        unsafe.fill(0, mendGroups * mendItems);
    interval.last = blurLevels.launch({{colours * layout.groups, columns, rows}, items}, job,
                                      vectorOf(grid.tileSize), layout.groups, spans, unsafe);
    if (mend)
        interval.last = mend->launch({{mendGroups, 1, 1}, mendItems}, job, unsafe);
    return interval;
}

} // namespace satin::opencl
