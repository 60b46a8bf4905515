#include "engine/opencl_backend.h"

#include "base/parallel.h"
#include "engine/known_answer.h"
#include "image/tile_grid.h"
#include "operation/chain.h"

namespace satin::opencl {
namespace {

/// The shape by which to size pieces, so that each of a chain's images fits a buffer.
View layoutForSizingPieces(const View& source, const View& target, const Chain& effects)
{
    View widest = source;
    widest.stride = std::max(source.stride, target.stride);
    for (const Effect& effect : effects) {
        if (effect.mask == nullptr)
            continue;
        widest.stride = std::max(widest.stride, effect.mask->view().stride);
        if (effect.mask->format().bytesPerPixel() > widest.format.bytesPerPixel())
            widest.format = effect.mask->format();
    }
    return widest;
}

} // namespace

OpenClBackend::OpenClBackend(Engine engine, DriverStageHandler onStage, Admission admits)
    : m_engine(std::move(engine)), m_onStage(std::move(onStage)), m_admits(std::move(admits)),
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

void OpenClBackend::enter(DriverStage stage) const
{
    if (m_onStage)
        m_onStage(stage);
}

void OpenClBackend::admit(const std::vector<ProgramRecipe>& programs) const
{
    if (m_admits && !m_admits(programs))
        throw KernelsFailed();
}

void OpenClBackend::build(const std::vector<ProgramRecipe>& programs)
{
    if (m_built.contains(programs))
        return;
    admit(programs);
    for (const ProgramRecipe& program : programs) {
        enter(DriverStage::Build);
        m_engine.build(program);
    }
    m_built.insert(programs);
}

void OpenClBackend::selfTest(const std::vector<ProgramRecipe>& programs,
                             const std::function<void()>& knownAnswerTest)
{
    if (m_tested.contains(programs))
        return;
    build(programs);
    admit(programs);
    // Some drivers finish compiling at the first launch, so this also keeps that out of the timed work.
    enter(DriverStage::Test);
    knownAnswerTest();
    m_tested.insert(programs);
    enter(DriverStage::Run);
}

void OpenClBackend::selfTest(const Operation& step, PixelTraits pixels)
{
    build(m_engine.programsFor(step, pixels));
    selfTest(m_engine.programsChosenFor(step, pixels),
             [&] { checkKnownAnswer(m_engine, m_engine.testStep(step), pixels); });
}

void OpenClBackend::selfTest(PixelFormat format, const TallySettings& settings)
{
    selfTest({m_engine.recipeFor(format, settings)}, [&] { checkKnownAnswer(m_engine, format, settings); });
}

void OpenClBackend::selfTestStepsAndTexture(const Operation& operation, PixelTraits pixels)
{
    for (const Operation& step : stepsOf(operation))
        selfTest(step, pixels);
    if (textureOf(operation))
        selfTest({m_engine.textureProgramFor(pixels)},
                 [&] { checkKnownAnswer(m_engine, operation, pixels); });
}

void OpenClBackend::selfTestBlend(PixelFormat format)
{
    selfTest({m_engine.blendProgramFor(format)}, [&] { checkKnownBlend(m_engine, format); });
}

void OpenClBackend::selfTest(const Effect& effect, PixelTraits pixels)
{
    selfTestStepsAndTexture(effect.operation, pixels);
    if (effect.blends())
        selfTestBlend(pixels.format);
}

void OpenClBackend::prepare(PixelFormat format)
{
    for (const Operation& step : m_engine.representatives()) {
        ignoringFailedKernels([&] { selfTest(step, {format, /*hasTransparency=*/false}); });
        if (format.hasAlpha())
            ignoringFailedKernels([&] { selfTest(step, {format, /*hasTransparency=*/true}); });
    }
    ignoringFailedKernels([&] { selfTest(format, TallySettings{}); });
    // `render` leaves texture and the blend to a device only where that saves a transfer.
    if (!device().sharesHostMemory) {
        for (const bool hasTransparency : {false, format.hasAlpha()})
            ignoringFailedKernels([&] {
                selfTestStepsAndTexture(SurfaceBlur{.texture = 100}, {format, hasTransparency});
            });
        ignoringFailedKernels([&] { selfTestBlend(format); });
    }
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
        throw Error(Error::Kind::Memory, Message("device-memory-too-small",
                                                 "the device has too little memory for even one window"));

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
            m_intermediates = {};
            const std::size_t halved = std::min(m_largestBufferBytes, widest.spanBytes()) / 2;
            if (error.kind() != Error::Kind::Memory || halved < smallestBufferBytes)
                throw;
            m_largestBufferBytes = halved;
            enter(DriverStage::Run);
        }
    }
}

Timing OpenClBackend::apply(const HostTask& task, const Chain& effects)
{
    checkChain(task, effects);
    const Image& source = task.source;
    const PixelTraits traits{source.format(), hasTransparency(source)};
    const Stopwatch watch;
    for (const Effect& effect : effects)
        selfTest(effect, traits);
    Timing timing{.setup = watch.elapsed()};

    const MutableView pixels = task.target.edit();
    const std::vector<Footprint> footprints = footprintsOf(effects);
    std::vector<Interval> intervals;
    const auto applyToPiece = [&](Transfers& transfers, Rect piece) {
        // Each effect's result covers just what the next one reads, and is that one's whole source.
        const std::vector<Rect> rects = outputsFor(footprints, piece, source.size());
        Rect inputRect = footprints.front().inputFor(rects.front(), source.size());
        DeviceImage input = transfers.provide(source, inputRect);
        for (std::size_t index = 0; index < effects.size(); ++index) {
            const Effect& effect = effects[index];
            const Rect written = rects[index];
            std::optional<DeviceImage> mask;
            if (effect.mask != nullptr)
                mask = transfers.provide(*effect.mask, effect.maskPart(task.in(written).pictureRect()));
            const DeviceImage output =
                index + 1 == effects.size()
                    ? transfers.reserve(pixels.cropped(piece))
                    : m_intermediates[index % 2].reserve(m_engine.queue(), written.size(), source.format());
            const DeviceTask part{input, written.relativeTo(inputRect.origin()), output,
                                  traits.hasTransparency, task.origin + inputRect.origin()};

            Interval& interval = intervals.emplace_back(m_engine.apply(part, effect.operation));
            if (effect.blends())
                interval.last =
                    m_engine.blend(input.cropped(part.rect), output, effect.blend, mask ? &*mask : nullptr);
            input = output;
            inputRect = written;
        }
        transfers.collect(intervals.back().last);
    };
    inPieces(
        layoutForSizingPieces(source.view(), pixels.readOnly(), effects), task.rect,
        footprintOf(footprints).widestMargin(), [&] { intervals.clear(); }, applyToPiece);

    if (!m_engine.queue().isTimed())
        return {timing.setup, watch.elapsed() - timing.setup};
    for (const Interval& interval : intervals)
        timing.compute += interval.duration();
    return timing;
}

void OpenClBackend::applyOnDevice(const DeviceImage& source, const Effect& effect, const DeviceImage& target)
{
    checkReady(effect.operation);
    selfTest(effect, {source.format, source.format.hasAlpha()});
    m_engine.apply(source, effect.operation, target);
    std::optional<DeviceImage> mask;
    if (effect.mask != nullptr) {
        const Rect part = effect.maskPart(Rect::of(source.size));
        checkRegion(*effect.mask, part);
        mask = DeviceImage::upload(m_engine.queue(), effect.mask->view().cropped(part));
    }
    if (effect.blends())
        m_engine.blend(source, target, effect.blend, mask ? &*mask : nullptr);
}

Tally OpenClBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    settings.weights.validate();
    selfTest(source.format(), settings);
    Tally total;
    inPieces(
        source.view(), rect, 0, [&] { total = Tally::empty(source.format(), settings); },
        [&](Transfers& transfers, Rect piece) {
            total += m_engine.tally(transfers.provide(source, piece), settings);
        });
    return total;
}

Waveform OpenClBackend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    checkRegion(source, rect);
    settings.validate();
    selfTest({m_engine.waveformProgramFor(source.format(), settings)},
             [&] { checkKnownWaveform(m_engine, source.format(), settings); });
    Waveform total;
    inPieces(
        source.view(), rect, 0, [&] { total = Waveform::empty(source.format(), rect.width, settings); },
        [&](Transfers& transfers, Rect piece) {
            const int left = piece.x - rect.x;
            total.add(
                m_engine.waveform(transfers.provide(source, piece), settings, left % settings.columnWidth),
                left / settings.columnWidth);
        });
    return total;
}

} // namespace satin::opencl
