#include "surface_blur/opencl/gpu_blur.h"

#include "image/tile_grid.h"
#include "kernels/surface_blur/layout_gpu.h"
#include "surface_blur/step_scale.h"

#include <limits>

namespace satin::opencl {
namespace {

using kernels::FALLBACK_ITEMS;
using kernels::PAIRS_TILE_HEIGHT;
using kernels::PAIRS_TILE_WIDTH;

/// Beyond these, the level method is the faster on photographs.
constexpr int largestPairsRadius = 12;
constexpr int largestDirectRadius = 8;
/// The largest peak that half precision holds exactly.
constexpr int largestHalfPeak = 2047;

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
            // A window's sums pass 32 bits. Those of one strip may still fit, or of a strip half as wide.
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

        const auto localBytesFor = [&](int columns) {
            const int levelsRead = eightBits ? 1 : 2;
            return kernels::levelLocalBytes(columns / strip, strip, lanes, 2 * sumBits / 8, levelsRead,
                                            plan.weighsAlpha);
        };
        const int columns =
            static_cast<std::size_t>(localBytesFor(512)) <= tuning.localMemoryBytes ? 512 : 256;
        strips = columns / strip;
        localBytes = localBytesFor(columns);
    }

    int weightBits = 32;
    int momentBits = 32;
    int sumBits = 32;
    /// The levels in a group, the columns in a strip, and the most strips in a tile with its margins.
    int lanes = 16;
    int strip = 32;
    int strips;
    int localBytes;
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
        recipe.add({"surface_blur/pairs_gpu.cl"},
                   {{"RADIUS", plan.radius}, {"UNCLIPPED", plan.peak > largestHalfPeak}});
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
        recipe.add({"surface_blur/levels_gpu.cl"}, {{"LANES", layout.lanes},
                                                    {"STRIP", layout.strip},
                                                    {"STRIPS", layout.strips},
                                                    {"LOCAL_BYTES", layout.localBytes},
                                                    {"WEIGHT_BITS", layout.weightBits},
                                                    {"MOMENT_BITS", layout.momentBits},
                                                    {"SUM_BITS", layout.sumBits},
                                                    {"WIDEN_STRIPS", layout.widenStrips}});
        if (plan.format.depth == Depth::Eight) {
            recipe.definitions.insert({{"PAIRED", layout.paired}, {"UNCLIPPED", 0}});
        } else {
            const StepScale scale = stepScaleFor(plan);
            recipe.definitions["BROAD_SCALE"] = isBroad(&scale);
        }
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
    if (std::min(kernel.largestGroup(), m_tuning.largestWorkGroup) < PAIRS_TILE_WIDTH)
        return std::nullopt;
    const int samples = job.rect.width * job.plan.format.colourCount();
    const cl::Event event = kernel.launch(
        {{groupsFor(samples, PAIRS_TILE_WIDTH), groupsFor(job.rect.height, PAIRS_TILE_HEIGHT), 1},
         PAIRS_TILE_WIDTH},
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
    BlurKernel<cl_int2, cl_int, StepScale, Buffer<cl_int2>, Buffer<cl_uint>> blurLevels(program,
                                                                                        "blurLevels");
    std::optional<BlurKernel<Buffer<cl_uint>>> exactFallback;
    if (plan.format.depth == Depth::Sixteen)
        exactFallback.emplace(program, "sumMarkedSamples");

    // Narrow tiles hold fewer levels, and wide ones have less margin for their size.
    const auto allowed = static_cast<int>(
        std::min({findSpans.largestGroup(), blurLevels.largestGroup(), m_tuning.largestWorkGroup}));
    const int strips =
        std::min({layout.strips, allowed / layout.lanes, (plan.radius <= 55 ? 256 : 512) / layout.strip});
    const int widest = strips * layout.strip - plan.side();
    if (widest < layout.strip ||
        (exactFallback && (exactFallback->largestGroup() < FALLBACK_ITEMS || allowed < FALLBACK_ITEMS)))
        return std::nullopt;
    const TileGrid grid(Rect::of(job.rect.size()), {widest, std::max(192, 5 * plan.radius)});

    const std::size_t colours = plan.format.colourCount();
    const std::size_t columns = grid.columns();
    const std::size_t rows = grid.rows();
    const std::size_t items = strips * layout.lanes;
    const auto& spans =
        m_spans.reserve(program.queue, kernels::firstSpanOf(grid.count(), 0, plan.format.colourCount(),
                                                            layout.groups, layout.strips));
    const kernels::FallbackLayout fallback =
        exactFallback ? kernels::fallbackLayoutFor(job.rect.width, job.rect.height, plan.format.colourCount())
                      : kernels::FallbackLayout{};
    const auto& marks = m_fallbackMarks.reserve(program.queue, kernels::FALLBACK_HEADER_WORDS + fallback.end);

    Interval interval;
    interval.first = findSpans.launch({{colours, columns, rows}, items}, job, vectorOf(grid.tileSize),
                                      layout.groups, spans);
    if (exactFallback)
        marks.fill(0, kernels::FALLBACK_HEADER_WORDS + fallback.list);
    interval.last =
        blurLevels.launch({{colours * layout.groups, columns, rows}, items}, job, vectorOf(grid.tileSize),
                          layout.groups, exactFallback ? stepScaleFor(plan) : StepScale{}, spans, marks);
    if (exactFallback) {
        // Several times what the device holds at once, so that uneven shares of the work even out.
        const std::size_t groups =
            std::min(fallback.patches, 64 * std::max(1, program.queue.info().computeUnits));
        interval.last = exactFallback->launch({{groups, 1, 1}, FALLBACK_ITEMS}, job, marks);
    }
    return interval;
}

} // namespace satin::opencl
