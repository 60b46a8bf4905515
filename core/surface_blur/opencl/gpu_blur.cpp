#include "surface_blur/opencl/gpu_blur.h"

#include "image/tile_grid.h"

#include <limits>

namespace satin::opencl {
namespace {

/// Beyond these, the level method is the faster on photographs.
constexpr int largestPairsRadius = 12;
constexpr int largestDirectRadius = 8;
/// The largest peak that half precision holds exactly.
constexpr int largestHalfPeak = 2047;

/// Whole pixels of one colour or of three, and whole warps and wavefronts.
constexpr int pairsGroupWidth = 192;
constexpr int pairsTileHeight = 32;
constexpr int mendItems = 128;
constexpr int mendPatch = 32;

std::size_t groupsFor(int length, int step)
{
    return static_cast<std::size_t>(piecesOf(length, step));
}

/// More rows to a work-item read each tap fewer times, but the window must be nearly as high. Each number
/// is a program to compile, so they are few.
int directRowsFor(const BlurPlan& plan)
{
    const int most = plan.side() + 1;
    return most < 8 ? most : std::min(most / 4 * 4, 16);
}

int weightBitsFor(const BlurPlan& plan)
{
    return plan.largestWeight() * plan.taps() <= std::numeric_limits<std::uint32_t>::max() ? 32 : 64;
}

/// How levels_gpu.cl is laid out for a plan. A work-item keeps at most 64 words of sums in its registers.
struct LevelLayout {
    LevelLayout(const BlurPlan& plan, const Tuning& tuning)
    {
        const bool eightBits = plan.format.depth == Depth::Eight;
        if (eightBits && !plan.fits32(plan.taps())) {
            if (!plan.fits32(plan.side() * strip)) {
                lanes /= 2;
                strip /= 2;
            }
            widenStrips = plan.fits32(plan.side() * strip);
            if (!widenStrips) {
                weightBits = weightBitsFor(plan);
                momentBits = sumBits = 64;
            }
        } else if (!eightBits && plan.weighsAlpha) {
            sumBits = 64;
        }
        paired = tuning.pairs && eightBits && momentBits == 32 && plan.peak <= largestHalfPeak &&
                 (plan.weighsAlpha || plan.peak / plan.slope + lanes <= 127);
        levelsPerGroup = eightBits ? lanes : lanes - 1;
        groups = (plan.format.maximum() >> plan.levelShift) / levelsPerGroup + 1;

        // `Shared` in the kernel, for each column.
        const int sumsBytes = sumBits / 4;
        const int columnBytes = (plan.weighsAlpha ? 18 : 9) +
                                (2 * sumsBytes + 2) * plan.format.bytesPerSample() + sumsBytes / 2 + 1;
        strips = (std::size_t{512} * columnBytes <= tuning.localMemoryBytes ? 512 : 256) / strip;
    }

    int weightBits = 32;
    int momentBits = 32;
    int sumBits = 32;
    int lanes = 16;
    int strip = 32;
    int strips;
    bool widenStrips = false;
    bool paired = false;
    int levelsPerGroup;
    int groups;
};

} // namespace

GpuBlur::Variant GpuBlur::variantFor(const BlurPlan& plan) const
{
    const bool pairsFit =
        m_tuning.pairs && plan.format.depth == Depth::Eight && plan.radius <= largestPairsRadius;
    const Method fastest = pairsFit || plan.radius <= largestDirectRadius ? Method::Direct : Method::Levels;
    if (plan.requiredMethod().value_or(m_tuning.method.value_or(fastest)) == Method::Levels)
        return Variant::Levels;
    return pairsFit ? Variant::Pairs : Variant::Direct;
}

ProgramRecipe GpuBlur::recipeFor(const BlurPlan& plan) const
{
    const bool nvidia = m_tuning.nvidiaPtx && !m_tuning.portable;
    ProgramRecipe recipe = blurRecipe(m_tuning, plan, {});
    switch (variantFor(plan)) {
    case Variant::Pairs:
        recipe.add({"surface_blur/pairs_gpu.cl"}, {{"RADIUS", plan.radius},
                                                   {"GROUP_WIDTH", pairsGroupWidth},
                                                   {"TILE_HEIGHT", pairsTileHeight},
                                                   {"UNCLIPPED", plan.peak > largestHalfPeak}});
        break;
    case Variant::Direct:
        recipe.add({"surface_blur/direct_gpu.cl"},
                   {{"ROWS", directRowsFor(plan)},
                    {"WEIGHT_BITS", weightBitsFor(plan)},
                    {"MOMENT_BITS", plan.fits32(plan.side()) ? 32 : 64},
                    {"WIDEN_COLUMNS", plan.fits32(plan.side()) && !plan.fits32(plan.taps())}});
        break;
    case Variant::Levels:
        const LevelLayout layout(plan, m_tuning);
        recipe.add({}, {{"LANES", layout.lanes},
                        {"STRIP", layout.strip},
                        {"STRIPS", layout.strips},
                        {"WEIGHT_BITS", layout.weightBits},
                        {"MOMENT_BITS", layout.momentBits},
                        {"SUM_BITS", layout.sumBits}});
        if (plan.format.depth == Depth::Eight)
            recipe.add({}, {{"PAIRED", layout.paired}, {"UNCLIPPED", 0}});
        else
            recipe.add({}, {{"BROAD", LevelScale(plan).broad()},
                            {"PIXELS", 1},
                            {"MEND_ITEMS", mendItems},
                            {"PATCH", mendPatch}});
        recipe.add({"surface_blur/levels_gpu.cl"}, {{"WIDEN_STRIPS", layout.widenStrips}});
        // Left alone, NVIDIA's compiler takes so many registers that only one work-group fits a compute unit.
        if (nvidia && layout.momentBits == 32)
            recipe.options = "-cl-nv-maxrregcount=128";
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

std::optional<Interval> GpuBlur::enqueuePairs(const Program& program, const BlurJob& job)
{
    BlurKernel<>& kernel = m_directKernels.try_emplace(program.handle(), program, "blurPairs").first->second;
    if (std::min(kernel.largestGroup(), m_tuning.largestWorkGroup) < pairsGroupWidth)
        return std::nullopt;
    const int samples = job.rect.width * job.plan.format.colourCount();
    const cl::Event event =
        kernel.launch({{groupsFor(samples, pairsGroupWidth), groupsFor(job.rect.height, pairsTileHeight), 1},
                       pairsGroupWidth},
                      job);
    return Interval{event, event};
}

std::optional<Interval> GpuBlur::enqueueDirect(const Program& program, const BlurJob& job)
{
    BlurKernel<>& kernel = m_directKernels.try_emplace(program.handle(), program, "blurDirect").first->second;
    const std::size_t items = std::min({kernel.largestGroup(), m_tuning.largestWorkGroup, std::size_t{128}});
    if (items == 0)
        return std::nullopt;
    const int samples = job.rect.width * job.plan.format.colourCount();
    const cl::Event event = kernel.launch({{groupsFor(samples, static_cast<int>(items)),
                                            groupsFor(job.rect.height, directRowsFor(job.plan)), 1},
                                           items},
                                          job);
    return Interval{event, event};
}

std::optional<Interval> GpuBlur::enqueueLevels(const Program& program, const BlurJob& job)
{
    const BlurPlan& plan = job.plan;
    const LevelLayout layout(plan, m_tuning);
    BlurKernel<cl_int2, cl_int, Buffer<cl_int2>> findSpans(program, "findSpans");
    BlurKernel<cl_int2, cl_int, cl_int8, Buffer<cl_int2>, Buffer<cl_uint>> blurLevels(program, "blurLevels");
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
    // `Unsafe` in mend_gpu.cl.
    const std::size_t patches =
        mend ? groupsFor(job.rect.width, mendPatch) * groupsFor(job.rect.height, mendPatch) * colours : 0;
    const std::size_t clearedWords = 1 + (1 + mendPatch) * patches;
    const auto& spans =
        m_spans.reserve(program.queue, columns * rows * colours * layout.groups * layout.strips);
    const auto& unsafe = m_unsafe.reserve(program.queue, clearedWords + patches);

    Interval interval;
    interval.first = findSpans.launch({{colours, columns, rows}, items}, job, vectorOf(grid.tileSize),
                                      layout.groups, spans);
    if (mend)
        unsafe.fill(0, clearedWords);
    interval.last =
        blurLevels.launch({{colours * layout.groups, columns, rows}, items}, job, vectorOf(grid.tileSize),
                          layout.groups, mend ? vectorOf(LevelScale(plan)) : cl_int8{}, spans, unsafe);
    if (mend) {
        // Several times what the device holds at once, so that uneven turns even out.
        const std::size_t groups =
            std::min(patches, std::size_t{64} * std::max(1, program.queue.info().computeUnits));
        interval.last = mend->launch({{groups, 1, 1}, mendItems}, job, unsafe);
    }
    return interval;
}

} // namespace satin::opencl
