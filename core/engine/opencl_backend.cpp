#include "engine/opencl_backend.h"

#include "base/parallel.h"
#include "engine/known_answer.h"
#include "image/tile_grid.h"

namespace satin::opencl {

std::vector<std::pair<BlurSettings, BlurPlan>> representativePlans(PixelFormat format)
{
    // The width of the sums, and so the program, follows the peak and what it has in common with four.
    std::vector thresholds{BlurSettings{}.thresholdTenths, 1, 2};
    for (int top = BlurSettings::maximumThresholdTenths; top > 4; top = top * 3 / 4)
        thresholds.insert(thresholds.end(), {top, top - 1, top - 2, top - 3});
    std::vector<std::pair<BlurSettings, BlurPlan>> plans;
    for (const int threshold : thresholds) {
        for (int radius = 1; radius <= BlurSettings::maximumRadius; ++radius) {
            for (const bool transparency : {false, true})
                plans.emplace_back(BlurSettings{radius, threshold},
                                   BlurPlan({radius, threshold}, format, transparency));
        }
    }
    return plans;
}

OpenClBackend::OpenClBackend(Engine engine, StageHandler onStage)
    : m_engine(std::move(engine)), m_onStage(std::move(onStage)),
      m_largestBufferBytes(m_engine.tuning().largestBufferBytes),
      m_inPlace(m_engine.tuning().inPlace && InPlaceTransfers::worksOn(m_engine.queue()))
{
    // A program opens its device while it decodes its first image, so this is the time to spare.
    try {
        if (m_engine.queue().info().type == DeviceType::Gpu && !m_engine.queue().info().sharesHostMemory)
            m_staged.emplace(m_engine.queue(), m_largestBufferBytes).pinSlots();
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::Memory)
            throw;
        m_staged.reset();
    }
}

void OpenClBackend::enter(Stage stage) const
{
    if (m_onStage)
        m_onStage(stage);
}

void OpenClBackend::vet(const ProgramRecipe& recipe, const std::function<void()>& knownAnswerTest)
{
    if (m_vetted.contains(recipe))
        return;
    enter(Stage::Build);
    m_engine.build(recipe);
    // Some drivers finish compiling at the first launch, so this also keeps that out of the timed work.
    enter(Stage::Test);
    knownAnswerTest();
    m_vetted.insert(recipe);
    enter(Stage::Run);
}

void OpenClBackend::vet(BlurSettings settings, const BlurPlan& plan)
{
    vet(m_engine.recipeFor(plan), [&] { checkKnownAnswer(m_engine, settings, plan); });
}

void OpenClBackend::vet(PixelFormat format, const TallySettings& settings)
{
    vet(m_engine.recipeFor(format, settings), [&] { checkKnownAnswer(m_engine, format, settings); });
}

void OpenClBackend::prepare(PixelFormat format)
{
    for (const auto& [settings, plan] : representativePlans(format))
        vet(settings, plan);
    vet(format, TallySettings{});
}

bool OpenClBackend::hasTransparency(const Image& image)
{
    if (!image.format().hasAlpha())
        return false;
    if (const auto known = m_transparency.find(image.revision()); known != m_transparency.end())
        return known->second;
    std::atomic<bool> found = false;
    parallelRows(0, image.height(), image.width() / 8, [&](int top, int bottom) {
        if (!found && !isOpaque(image.view().cropped({0, top, image.width(), bottom - top})))
            found = true;
    });
    constexpr std::size_t mostRemembered = 16;
    if (m_transparency.size() == mostRemembered)
        m_transparency.clear();
    return m_transparency[image.revision()] = found;
}

void OpenClBackend::attempt(const View& widest, Rect rect, int margin, const PieceTask& task)
{
    InPlaceTransfers inPlace(m_engine.queue(), m_largestBufferBytes);
    Transfers* transfers = &inPlace;
    if (!m_inPlace || !inPlace.pieceSize(widest, rect, margin))
        transfers = m_staged ? &*m_staged : &m_staged.emplace(m_engine.queue(), m_largestBufferBytes);
    const auto pieceSize = transfers->pieceSize(widest, rect, margin);
    if (!pieceSize)
        throw Error(Error::Kind::Memory, "the device has too little memory for even one window");

    const TileGrid pieces(rect, *pieceSize);
    for (int index = 0; index < pieces.count(); ++index)
        task(*transfers, pieces.tile(index));
    transfers->finish();
}

void OpenClBackend::inPieces(const View& widest, Rect rect, int margin, const std::function<void()>& start,
                             const PieceTask& task)
{
    constexpr std::size_t smallestBufferBytes = std::size_t{1} << 19;
    for (;;) {
        try {
            start();
            return attempt(widest, rect, margin, task);
        } catch (const Error& error) {
            // Nothing may still be running on the caller's pixels, or be waiting to be unpacked into them.
            m_engine.queue().handle().finish();
            m_staged.reset();
            const std::size_t halved = std::min(m_largestBufferBytes, widest.spanBytes()) / 2;
            if (error.kind() != Error::Kind::Memory || halved < smallestBufferBytes)
                throw;
            m_largestBufferBytes = halved;
            enter(Stage::Run);
        }
    }
}

Timing OpenClBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    checkBlurArguments(source, rect, settings, target);
    const BlurPlan plan(settings, source.format(), hasTransparency(source));
    const Stopwatch watch;
    vet(settings, plan);
    Timing timing{.setup = watch.elapsed()};

    const MutableView pixels = target.edit();
    std::vector<Interval> intervals;
    inPieces(
        pixels.stride > source.view().stride ? pixels.readOnly() : source.view(), rect, settings.radius,
        [&] { intervals.clear(); },
        [&](Transfers& transfers, Rect piece) {
            const Rect reach = piece.grown(settings.radius).intersected(source.bounds());
            const BlurJob job{transfers.provide(source, reach), piece.relativeTo(reach.origin()), plan,
                              transfers.reserve(pixels.cropped(piece))};
            transfers.collect(intervals.emplace_back(m_engine.blur(job)).last);
        });

    if (!m_engine.queue().isTimed())
        return {timing.setup, watch.elapsed() - timing.setup};
    for (const Interval& interval : intervals)
        timing.compute += interval.duration();
    return timing;
}

Tally OpenClBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    settings.weights.validate();
    vet(source.format(), settings);
    Tally total;
    inPieces(
        source.view(), rect, 0, [&] { total = Tally::empty(source.format(), settings); },
        [&](Transfers& transfers, Rect piece) {
            total += m_engine.tally(transfers.provide(source, piece), settings);
        });
    return total;
}

} // namespace satin::opencl
