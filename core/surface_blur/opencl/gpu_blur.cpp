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
constexpr int largestGpuPairsRadius = 12;
constexpr int largestGpuDirectRadius = 8;
/// Beyond this, a tile of the level method has 512 columns in place of 256.
constexpr int largestNarrowTileRadius = 55;
/// The largest peak that half precision holds exactly.
constexpr int largestHalfPeak = 2047;
/// Left alone, NVIDIA's compiler gives the level method so many registers that fewer work-groups fit.
constexpr const char* nvidiaRegisterLimit = "-cl-nv-maxrregcount=128";

std::size_t groupsFor(int length, int step)
{
    return static_cast<std::size_t>(piecesOf(length, step));
}

/// A tile of the level method must be tall enough to be worth filling its first window.
int tileHeightFor(const BlurPlan& plan)
{
    return std::max(192, 5 * plan.radius);
}

/// More rows to a work-item read each tap fewer times, but the window must be nearly as high. Each number
/// is a program to compile, so they are few.
int directRowsFor(const BlurPlan& plan, const Tuning& tuning)
{
    const int most = plan.side() + 1;
    return most < 8 ? most : std::min(most / 4 * 4, tuning.narrow ? 8 : 16);
}

/// Whether the sums of so many taps can be those of float_taps_gpu.clh.
bool fitsFloats(const BlurPlan& plan, int taps)
{
    return plan.format.depth == Depth::Eight && !plan.weighsAlpha &&
           std::max(plan.largestMoment(), plan.largestWeight()) * taps <
               (1 << std::numeric_limits<float>::digits);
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
        if (tuning.narrow) {
            strip = 16;
            // A wide tile must still fit the 256 work-items that these devices allow a group.
            lanes = plan.radius <= largestNarrowTileRadius ? 16 : 8;
        }
        if (eightBits && !plan.fits32(plan.taps())) {
            // A window's sums pass 32 bits. Those of one strip may still fit, or of a strip half as wide.
            if (!plan.fits32(plan.side() * strip)) {
                lanes = 8;
                strip = 16;
            }
            widenStrips = plan.fits32(plan.side() * strip);
            if (!widenStrips)
                momentBits = sumBits = 64;
        } else if (!eightBits && plan.weighsAlpha) {
            sumBits = 64;
        }
        paired = tuning.pairs && eightBits && momentBits == 32 && plan.peak <= largestHalfPeak &&
                 (plan.weighsAlpha || plan.peak / plan.slope + lanes <= 127);
        // A column has a row too many between its entering tap and its leaving one.
        floats = !paired && fitsFloats(plan, (plan.side() + 1) * strip);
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

    /// At 8 bits a column weighs at most 2,550 * 255 * 201, which is less than 2^27.
    static constexpr int weightBits = 32;
    int momentBits = 32;
    int sumBits = 32;
    /// The levels in a group, the columns in a strip, and the most strips in a tile with its margins.
    int lanes = 16;
    int strip = 32;
    int strips;
    int localBytes;
    bool widenStrips = false;
    bool paired = false;
    bool floats = false;
    int levelsPerGroup;
    int groups;
};

/// How bands_gpu.cl is laid out for a plan. The prefix sums of all its columns and levels take 32 KB.
struct BandLayout {
    explicit BandLayout(const BlurPlan& plan)
        : lanes(plan.radius <= largestNarrowTileRadius ? 16 : 8), strips(2 * items / lanes),
          groups(256 / lanes)
    {
    }

    static constexpr int items = 128;
    static constexpr int strip = 16;
    int lanes;
    int strips;
    int groups;
};

/// Whether a group's levels, and the reach on both sides of them, fit the codes of byte_taps_gpu.clh.
bool fitsBands(const BlurPlan& plan, const Tuning& tuning)
{
    const int codes = plan.slope * (BandLayout(plan).lanes - 1 + 2 * piecesOf(plan.peak, plan.slope));
    return tuning.pairs && plan.format.depth == Depth::Eight && !plan.weighsAlpha && codes <= 2 * 127 &&
           plan.radius > largestGpuPairsRadius && tuning.largestWorkGroup >= BandLayout::items &&
           tuning.localMemoryBytes >= kernels::BAND_LOCAL_BYTES;
}

} // namespace

GpuBlur::Variant GpuBlur::variantFor(const BlurPlan& plan) const
{
    const bool pairsFit =
        plan.radius <= largestGpuPairsRadius &&
        (m_tuning.pairs ? plan.format.depth == Depth::Eight : fitsFloats(plan, plan.taps()));
    const BlurMethod fastest =
        pairsFit || plan.radius <= largestGpuDirectRadius ? BlurMethod::Direct : BlurMethod::Levels;
    if (plan.requiredMethod().value_or(m_tuning.method.value_or(fastest)) == BlurMethod::Levels)
        return fitsBands(plan, m_tuning) ? Variant::Bands : Variant::Levels;
    return pairsFit ? Variant::Pairs : Variant::Direct;
}

ProgramRecipe GpuBlur::recipeFor(const BlurPlan& plan) const
{
    const bool nvidia = m_tuning.nvidiaPtx && !m_tuning.portable;
    ProgramRecipe recipe = blurRecipe(m_tuning, plan, {});
    switch (variantFor(plan)) {
    case Variant::Pairs: {
        // The kernel scales the weights of pairs to a slope of 4.
        const int peak = plan.peak * 4 / plan.slope;
        recipe.add({"surface_blur/pairs_gpu.cl"},
                   {{"RADIUS", plan.radius},
                    {"FLOAT_SUMS", !m_tuning.pairs},
                    {"UNCLIPPED", m_tuning.pairs && peak > largestHalfPeak},
                    {"BYTE_WEIGHTS", m_tuning.pairs && peak <= 255 && !plan.weighsAlpha}});
        break;
    }
    case Variant::Direct:
        recipe.add({"surface_blur/direct_gpu.cl"},
                   {{"ROWS", directRowsFor(plan, m_tuning)},
                    {"FLOAT_SUMS", 0},
                    {"WEIGHT_BITS", weightBitsFor(plan)},
                    {"MOMENT_BITS", plan.fits32(plan.side()) ? 32 : 64},
                    {"WIDEN_COLUMNS", plan.fits32(plan.side()) && !plan.fits32(plan.taps())}});
        break;
    case Variant::Bands: {
        const BandLayout layout(plan);
        recipe.add({"surface_blur/bands_gpu.cl"}, {{"LANES", layout.lanes},
                                                   {"STRIP", BandLayout::strip},
                                                   {"STRIPS", layout.strips},
                                                   {"UNCLIPPED", 0}});
        if (nvidia)
            recipe.options = nvidiaRegisterLimit;
        break;
    }
    case Variant::Levels:
        const LevelLayout layout(plan, m_tuning);
        recipe.add({"surface_blur/levels_gpu.cl"}, {{"LANES", layout.lanes},
                                                    {"STRIP", layout.strip},
                                                    {"STRIPS", layout.strips},
                                                    {"LOCAL_BYTES", layout.localBytes},
                                                    {"FLOAT_SUMS", layout.floats},
                                                    {"WEIGHT_BITS", LevelLayout::weightBits},
                                                    {"MOMENT_BITS", layout.momentBits},
                                                    {"SUM_BITS", layout.sumBits},
                                                    {"WIDEN_STRIPS", layout.widenStrips},
                                                    {"FEW_REGISTERS", m_tuning.narrow}});
        if (plan.format.depth == Depth::Eight) {
            recipe.definitions.insert({{"PAIRED", layout.paired}, {"UNCLIPPED", 0}});
        } else {
            const StepScale scale = stepScaleFor(plan);
            recipe.definitions["BROAD_SCALE"] = isBroad(&scale);
        }
        if (nvidia && layout.momentBits == 32)
            recipe.options = nvidiaRegisterLimit;
        break;
    }
    recipe.definitions["NVIDIA_PTX"] = nvidia;
    return recipe;
}

GpuBlur::Kernels& GpuBlur::kernelsOf(const Program& program, const BlurPlan& plan)
{
    if (const auto known = m_kernels.find(program.handle()); known != m_kernels.end())
        return known->second;
    Kernels made{.largestGroup = m_tuning.largestWorkGroup};
    const auto make = [&](auto& kernel, const char* name) {
        made.largestGroup = std::min(made.largestGroup, kernel.emplace(program, name).largestGroup());
    };
    if (const Variant variant = variantFor(plan); variant == Variant::Bands) {
        make(made.findSpans, "findSpans");
        make(made.copyToPlanes, "copyToPlanes");
        make(made.blurBands, "blurBands");
    } else if (variant != Variant::Levels) {
        make(made.direct, variant == Variant::Pairs ? "blurPairs" : "blurDirect");
    } else {
        make(made.findSpans, "findSpans");
        make(made.blurLevels, "blurLevels");
        if (plan.format.depth == Depth::Sixteen)
            make(made.exactFallback, "sumMarkedSamples");
    }
    return m_kernels.emplace(program.handle(), std::move(made)).first->second;
}

/// Narrow tiles hold fewer levels, and wide ones have less margin for their size.
int GpuBlur::stripsFor(const Program& program, const BlurPlan& plan)
{
    const LevelLayout layout(plan, m_tuning);
    const std::size_t allowed = kernelsOf(program, plan).largestGroup / layout.lanes;
    return static_cast<int>(std::min<std::size_t>(
        allowed,
        std::min(layout.strips, (plan.radius <= largestNarrowTileRadius ? 256 : 512) / layout.strip)));
}

bool GpuBlur::fits(const Program& program, const BlurPlan& plan)
{
    const Kernels& own = kernelsOf(program, plan);
    const Variant variant = variantFor(plan);
    if (variant == Variant::Bands)
        return own.largestGroup >= BandLayout::items;
    if (variant != Variant::Levels)
        return own.largestGroup >= (variant == Variant::Pairs ? PAIRS_TILE_WIDTH : 1);
    // Beside the window's margins, a tile needs at least one strip of pixels.
    return (stripsFor(program, plan) - 1) * LevelLayout(plan, m_tuning).strip >= plan.side() &&
           (!own.exactFallback || own.largestGroup >= FALLBACK_ITEMS);
}

std::optional<Interval> GpuBlur::enqueue(const Program& program, const BlurJob& job)
{
    if (!fits(program, job.plan))
        return std::nullopt;
    const Variant variant = variantFor(job.plan);
    if (variant == Variant::Bands)
        return enqueueBands(program, job);
    if (variant == Variant::Levels)
        return enqueueLevels(program, job);
    return variant == Variant::Pairs ? enqueuePairs(program, job) : enqueueDirect(program, job);
}

Interval GpuBlur::enqueuePairs(const Program& program, const BlurJob& job)
{
    BlurKernel<>& kernel = kernelsOf(program, job.plan).direct.value();
    const int samples = job.rect.width * job.plan.format.colourCount();
    const cl::Event event = kernel.launch(
        {{groupsFor(samples, PAIRS_TILE_WIDTH), groupsFor(job.rect.height, PAIRS_TILE_HEIGHT), 1},
         PAIRS_TILE_WIDTH},
        job);
    return Interval{event, event};
}

Interval GpuBlur::enqueueDirect(const Program& program, const BlurJob& job)
{
    Kernels& own = kernelsOf(program, job.plan);
    BlurKernel<>& kernel = own.direct.value();
    const std::size_t items = std::min<std::size_t>(own.largestGroup, 128);
    const int samples = job.rect.width * job.plan.format.colourCount();
    const cl::Event event = kernel.launch({{groupsFor(samples, static_cast<int>(items)),
                                            groupsFor(job.rect.height, directRowsFor(job.plan, m_tuning)), 1},
                                           items},
                                          job);
    return Interval{event, event};
}

Interval GpuBlur::enqueueLevels(const Program& program, const BlurJob& job)
{
    const BlurPlan& plan = job.plan;
    const LevelLayout layout(plan, m_tuning);
    Kernels& own = kernelsOf(program, plan);
    auto& exactFallback = own.exactFallback;
    const int strips = stripsFor(program, plan);
    const int widest = strips * layout.strip - plan.side();
    const TileGrid grid(Rect::of(job.rect.size()), {widest, tileHeightFor(plan)});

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
    interval.first = own.findSpans.value().launch({{colours, columns, rows}, items}, job,
                                                  vectorOf(grid.tileSize), layout.groups, spans);
    if (exactFallback)
        marks.fill(0, kernels::FALLBACK_HEADER_WORDS + fallback.list);
    interval.last = own.blurLevels.value().launch(
        {{colours * layout.groups, columns, rows}, items}, job, vectorOf(grid.tileSize), layout.groups,
        exactFallback ? stepScaleFor(plan) : StepScale{}, spans, marks);
    if (exactFallback) {
        // Several times what the device holds at once, so that uneven shares of the work even out.
        const std::size_t groups =
            std::min(fallback.patches, 64 * std::max(1, program.queue.info().computeUnits));
        interval.last = exactFallback->launch({{groups, 1, 1}, FALLBACK_ITEMS}, job, marks);
    }
    return interval;
}

/// Pieces keep the planes of a huge image near 200 MB.
Interval GpuBlur::enqueueBands(const Program& program, const BlurJob& job)
{
    const TileGrid pieces(Rect::of(job.rect.size()), {8192, 8192});
    Interval interval;
    for (int index = 0; index < pieces.count(); ++index) {
        const Rect piece = pieces.tile(index);
        const Rect inSource = piece.movedBy(job.rect.origin());
        const Interval own =
            enqueueBandsOfPiece(program, {job.source, inSource, job.plan, job.target.cropped(piece)});
        interval = {index == 0 ? own.first : interval.first, own.last};
    }
    return interval;
}

Interval GpuBlur::enqueueBandsOfPiece(const Program& program, const BlurJob& job)
{
    const BlurPlan& plan = job.plan;
    const BandLayout layout(plan);
    Kernels& own = kernelsOf(program, plan);
    const int margin = kernels::planeMarginFor(plan.radius);
    const int widest =
        std::min(layout.strips * BandLayout::strip - margin - plan.radius, kernels::WIDEST_BAND_TILE);
    TileGrid grid(Rect::of(job.rect.size()), {widest / 4 * 4, tileHeightFor(plan)});
    grid.tileSize.width = roundedUp(grid.tileSize.width, 4);
    // In words and rows. The last band may end below the rectangle, and another is fetched ahead.
    const Size plane{piecesOf(job.rect.width + 2 * margin, 4),
                     job.rect.height + 2 * margin + 2 * kernels::BAND_HEIGHT};

    const std::size_t colours = plan.format.colourCount();
    const std::size_t columns = grid.columns();
    const std::size_t rows = grid.rows();
    const auto& planes = m_planes.reserve(program.queue, colours * plane.width * plane.height);
    const auto& spans =
        m_spans.reserve(program.queue, kernels::firstSpanOf(grid.count(), 0, plan.format.colourCount(),
                                                            layout.groups, layout.strips));

    Interval interval;
    interval.first =
        own.findSpans.value().launch({{colours, columns, rows}, std::min<std::size_t>(own.largestGroup, 256)},
                                     job, vectorOf(grid.tileSize), layout.groups, spans);
    own.copyToPlanes.value().launch(
        {{groupsFor(plane.width, BandLayout::items), groupsFor(plane.height, 1), 1}, BandLayout::items}, job,
        vectorOf(plane), planes);
    interval.last =
        own.blurBands.value().launch({{colours * layout.groups, columns, rows}, BandLayout::items}, job,
                                     vectorOf(grid.tileSize), layout.groups, spans, vectorOf(plane), planes);
    return interval;
}

} // namespace satin::opencl
