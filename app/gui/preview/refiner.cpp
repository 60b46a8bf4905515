#include "gui/preview/refiner.h"

#include "image/depth_change.h"
#include "image/memory_check.h"

#include <cmath>

namespace satin::gui {
namespace {

/// What one update of the screen may take.
constexpr Milliseconds frameTime{30};
constexpr double megapixel = 1e6;

} // namespace

Milliseconds Refiner::Pace::timeFor(std::int64_t pixels) const
{
    return Milliseconds(millisecondsPerMegapixel * static_cast<double>(pixels) / megapixel);
}

void Refiner::Pace::note(Milliseconds time, std::int64_t pixels)
{
    if (pixels == 0)
        return;
    // A sliver's time is mostly overhead, so unless it was slow it says little about larger pieces.
    const double megapixels = static_cast<double>(pixels) / megapixel;
    const double trust = std::min(0.5, std::max(2 * megapixels, time / frameTime / 2));
    millisecondsPerMegapixel = std::lerp(millisecondsPerMegapixel, time.count() / megapixels, trust);
}

Refiner::Refiner(std::shared_ptr<const Photo> photo, std::uint64_t budgetBytes,
                 std::shared_ptr<DenoisedLight> denoised)
    : m_photo(std::move(photo)), m_result(std::make_shared<ShownResult>(*m_photo)),
      m_budgetBytes(budgetBytes), m_grantedBytes(m_photo->image().view().spanBytes()),
      m_shownMips(tiling().count())
{
    std::optional<LayerStack::Raw> raw;
    if (const std::shared_ptr<const SensorLight>& light = m_photo->light) {
        m_denoised = denoised && denoised->light() == light ? std::move(denoised)
                                                            : std::make_shared<DenoisedLight>(light);
        raw = {m_denoised, m_photo->development.value()};
    }
    m_layers = std::make_unique<LayerStack>(m_photo->pyramid, budgetBytes, raw);
}

bool Refiner::setEdit(const Edit& edit)
{
    const PixelFormat format = workingFormat(edit, m_photo->image().format());
    checkMemoryFor(edit, format);
    const bool changesDepth = (format != m_photo->image().format()) != m_widened.has_value();
    if (changesDepth)
        setWorkingFormat(format);
    std::vector<Rect> changed = m_layers->setEdit(edit);
    if (changesDepth)
        changed = {tiling().all()};
    for (const Rect& tiles : changed)
        tiling().forEach(tiles, [this](std::size_t index, Point) { m_shownMips[index] = noDraft; });
    return !changed.empty();
}

void Refiner::checkMemoryFor(const Edit& edit, PixelFormat format)
{
    // However small their budget, several layers keep up to three pictures. A widened pyramid takes less than
    // two more.
    const Image& source = m_photo->image();
    const int pictures = (std::ranges::count_if(edit.layers, &Layer::isActive) > 1 ? 3 : 1) +
                         (format != source.format() ? 2 : 0);
    const auto needed = static_cast<std::uint64_t>(source.size().area()) * format.bytesPerPixel() * pictures;
    if (needed > m_grantedBytes) {
        checkMemory(source.size(), needed - m_grantedBytes);
        m_grantedBytes = needed;
    }
}

void Refiner::setWorkingFormat(PixelFormat format)
{
    // If memory runs out below, the layers are still those of the photo's own depth.
    m_layers = std::make_unique<LayerStack>(m_photo->pyramid, m_budgetBytes);
    m_widened.reset();
    if (format == m_photo->image().format())
        return;
    Image wide(m_photo->image().size(), format);
    widenPixels(m_photo->image().view(), wide.edit());
    m_layers = std::make_unique<LayerStack>(m_widened.emplace(std::move(wide)), m_budgetBytes);
}

void Refiner::startOver()
{
    m_layers->invalidate();
    std::ranges::fill(m_shownMips, noDraft);
    m_lastDraftMip = 0;
    m_paces = {};
}

bool Refiner::isExact(Rect tiles) const
{
    return coarserThan(0, tiles).empty();
}

bool Refiner::isQuick(Rect tiles, int screenMip) const
{
    const std::vector<Rect> groups = coarserThan(0, tiles);
    std::int64_t toFilter = 0;
    for (const Rect& group : groups)
        toFilter += m_layers->pixelsToFilter(group);
    // Blending a screenful is never slow enough to be worth the softness of a draft.
    if (m_photo->pyramid.lastMip() == 0 || (toFilter == 0 && screenMip == 0))
        return true;
    return m_paces.filtering.timeFor(toFilter) + m_paces.blending.timeFor(pixelCount(groups)) <= frameTime;
}

int Refiner::blockSide() const
{
    // Below 768 pixels the margins of a large radius waste too much, and the engine can stop inside a block
    // anyway. Above 1,536 the canvas would wait too long for the result's lock.
    constexpr double smallest = 6;
    constexpr double largest = 12;
    constexpr int tilePixels = Tiling::side * Tiling::side;
    const Milliseconds tileTime =
        m_paces.filtering.timeFor(tilePixels) + m_paces.blending.timeFor(tilePixels);
    return static_cast<int>(std::clamp(std::sqrt(frameTime / tileTime), smallest, largest));
}

bool Refiner::draft(Backend& backend, Rect tiles, int screenMip)
{
    QRect inexact;
    for (const Rect& group : coarserThan(0, tiles))
        inexact |= toQt(tiling().pixelsOf(group));
    const int mip = draftMip(toRect(inexact), screenMip);
    const std::vector<Rect> groups = coarserThan(mip, tiles);
    if (groups.empty())
        return false;

    const LayerStack::Work work = m_layers->prepare(backend, mip, tiling().covering(toRect(inexact)));
    m_paces.drafting.note(work.time, work.pixels);
    m_lastDraftMip = mip;
    show(mip, groups);
    return true;
}

bool Refiner::refine(Backend& backend, Rect tiles, const std::stop_token& stop)
{
    const std::vector<Rect> groups = coarserThan(0, tiles);
    for (const Rect& group : groups) {
        const LayerStack::Work work = m_layers->prepare(backend, 0, group, stop);
        m_paces.filtering.note(work.time, work.pixels);
        if (!work.finished)
            return false;
    }
    if (stop.stop_requested())
        return false;
    show(0, groups);
    return true;
}

std::vector<Rect> Refiner::coarserThan(int mip, Rect tiles) const
{
    return tiling().where(tiles, [&](std::size_t index) { return m_shownMips[index] > mip; });
}

std::int64_t Refiner::pixelCount(const std::vector<Rect>& groups) const
{
    std::int64_t count = 0;
    for (const Rect& group : groups)
        count += tiling().pixelsOf(group).area();
    return count;
}

int Refiner::draftMip(Rect imageRect, int screenMip) const
{
    const int last = m_photo->pyramid.lastMip();
    for (int mip = std::max(1, screenMip); mip < last; ++mip) {
        const std::int64_t pixels = reduced(imageRect, mip).area();
        // A finer mip than the last one must clearly fit, or a drag would flicker between the two.
        const Milliseconds allowed = mip < m_lastDraftMip ? frameTime * 0.6 : frameTime;
        if (m_paces.drafting.timeFor(pixels * m_layers->layersAboveChange()) +
                m_paces.blending.timeFor(pixels) <=
            allowed)
            return mip;
    }
    return last;
}

void Refiner::show(int mip, const std::vector<Rect>& groups)
{
    for (const Rect& group : groups) {
        const Stopwatch watch;
        const Rect mipRect = reduced(tiling().pixelsOf(group), mip);
        // Blended aside first, so that the canvas waits only for a copy.
        const View pixels = m_layers->result(mip, group);
        const std::scoped_lock lock(m_result->mutex);
        const MutableView shown = m_result->pyramid.mip(mip).edit().cropped(mipRect);
        if (m_widened)
            ditherPixels(pixels, mipRect.origin(), shown);
        else
            copyPixels(pixels, shown);
        m_result->pyramid.propagate(mip, mipRect);
        tiling().forEach(
            group, [&](std::size_t index, Point) { m_shownMips[index] = m_result->finestMips[index] = mip; });
        m_paces.blending.note(watch.elapsed(), mipRect.area());
    }
    m_layers->resultTaken();
}

} // namespace satin::gui
