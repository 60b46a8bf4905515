#include "gui/preview/refiner.h"

#include "render/render.h"

#include <cmath>

namespace satin::gui {
namespace {

/// What one update of the screen may take.
constexpr Milliseconds frameTime{30};
constexpr double megapixel = 1e6;

MutableView scratchView(std::vector<std::byte>& memory, Size size, PixelFormat format)
{
    const std::size_t stride = static_cast<std::size_t>(size.width) * format.bytesPerPixel();
    memory.resize(std::max(memory.size(), stride * size.height));
    return {memory.data(), size, format, stride};
}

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

Refiner::Refiner(std::shared_ptr<const Photo> photo)
    : m_photo(std::move(photo)), m_result(std::make_shared<ShownResult>(m_photo->pyramid)),
      m_smoothed(m_photo->pyramid.blank()), m_tiles(tiling().count())
{
}

bool Refiner::setEdit(const Edit& edit)
{
    const bool shown = !edit.layers.empty() && edit.layers[0].visible;
    const Layer layer =
        shown ? edit.layers[0] : Layer{.operation = m_layer.operation, .blend = {.amount = 0}};
    if (layer == m_layer)
        return false;
    const bool smoothsAlike = layer.operation == m_layer.operation;
    for (std::size_t index = 0; index < m_tiles.size(); ++index) {
        if (!smoothsAlike)
            m_tiles[index] = {};
        else if (layer.blend != m_layer.blend || layer.mask.tile(index) != m_layer.mask.tile(index))
            m_tiles[index].level = noDraft;
    }
    if (!smoothsAlike)
        m_draft.levelRect = {};
    m_layer = layer;
    return true;
}

void Refiner::startOver()
{
    m_tiles.assign(m_tiles.size(), {});
    m_draft = {};
    m_paces = {};
}

bool Refiner::isExact(Rect tiles) const
{
    return coarserThan(0, tiles).empty();
}

bool Refiner::isQuick(Rect tiles, int screenLevel) const
{
    const std::int64_t toSmooth = pixelCount(unsmoothed(tiles));
    // Blending a screenful is never slow enough to be worth the softness of a draft.
    if (m_photo->pyramid.lastLevel() == 0 || (toSmooth == 0 && screenLevel == 0))
        return true;
    return m_paces.smoothing.timeFor(toSmooth) +
               m_paces.blending.timeFor(pixelCount(coarserThan(0, tiles))) <=
           frameTime;
}

int Refiner::blockSide() const
{
    // Below 768 pixels the margins of a large radius waste too much, and the engine can stop inside a block
    // anyway. Above 1,536 the canvas would wait too long for the result's lock.
    constexpr double smallest = 6;
    constexpr double largest = 12;
    constexpr int tilePixels = Tiling::side * Tiling::side;
    const Milliseconds tileTime =
        m_paces.smoothing.timeFor(tilePixels) + m_paces.blending.timeFor(tilePixels);
    return static_cast<int>(std::clamp(std::sqrt(frameTime / tileTime), smallest, largest));
}

bool Refiner::draft(Backend& backend, Rect tiles, int screenLevel)
{
    QRect inexact;
    for (const Rect& group : coarserThan(0, tiles))
        inexact |= toQt(tiling().pixelsOf(group));
    const int level = draftLevel(toRect(inexact), screenLevel);
    const std::vector<Rect> groups = coarserThan(level, tiles);
    if (groups.empty())
        return false;

    const Rect levelRect = reduced(toRect(inexact), level);
    if (level != m_draft.level || !m_draft.levelRect.contains(levelRect)) {
        m_draft = {level, {}};
        if (unsmoothed(tiling().covering(toRect(inexact))).empty())
            m_smoothed.propagate(0, toRect(inexact));
        else
            smoothDraft(backend, level, levelRect);
        m_draft.levelRect = levelRect;
    }
    show(level, groups);
    return true;
}

bool Refiner::refine(Backend& backend, Rect tiles, const std::stop_token& stop)
{
    for (const Rect& group : unsmoothed(tiles)) {
        const Rect imageRect = tiling().pixelsOf(group);
        const RenderReport report = renderRegion(backend, m_photo->image(), {{Layer{m_layer.operation}}},
                                                 imageRect, m_smoothed.level(0), {stop});
        if (!report.finished)
            return false;
        m_draft.levelRect = {};
        m_paces.smoothing.note(report.wall, imageRect.area());
        tiling().forEach(group, [this](std::size_t index, Point) { m_tiles[index].smoothed = true; });
    }
    if (stop.stop_requested())
        return false;
    show(0, coarserThan(0, tiles));
    return true;
}

std::vector<Rect> Refiner::unsmoothed(Rect tiles) const
{
    return tiling().where(tiles, [this](std::size_t index) { return !m_tiles[index].smoothed; });
}

std::vector<Rect> Refiner::coarserThan(int level, Rect tiles) const
{
    return tiling().where(tiles, [&](std::size_t index) { return m_tiles[index].level > level; });
}

std::int64_t Refiner::pixelCount(const std::vector<Rect>& groups) const
{
    std::int64_t count = 0;
    for (const Rect& group : groups)
        count += tiling().pixelsOf(group).area();
    return count;
}

int Refiner::draftLevel(Rect imageRect, int screenLevel) const
{
    const int last = m_photo->pyramid.lastLevel();
    for (int level = std::max(1, screenLevel); level < last; ++level) {
        const std::int64_t pixels = reduced(imageRect, level).area();
        // A finer level than the last one must clearly fit, or a drag would flicker between the two.
        const Milliseconds allowed = level < m_draft.level ? frameTime * 0.6 : frameTime;
        if (m_paces.drafting.timeFor(pixels) + m_paces.blending.timeFor(pixels) <= allowed)
            return level;
    }
    return last;
}

void Refiner::smoothDraft(Backend& backend, int level, Rect levelRect)
{
    const RenderReport report =
        renderRegion(backend, m_photo->pyramid.level(level), {{Layer{draftOf(m_layer.operation, level)}}},
                     levelRect, m_smoothed.level(level));
    m_paces.drafting.note(report.wall, levelRect.area());
}

void Refiner::show(int level, const std::vector<Rect>& groups)
{
    for (const Rect& group : groups) {
        const Stopwatch watch;
        const Rect levelRect = reduced(tiling().pixelsOf(group), level);
        // Blended aside first, so that the canvas waits only for a copy.
        const View pixels = blended(level, levelRect);
        const std::scoped_lock lock(m_result->mutex);
        copyPixels(pixels, m_result->pyramid.level(level).edit().cropped(levelRect));
        m_result->pyramid.propagate(level, levelRect);
        tiling().forEach(group, [&](std::size_t index, Point) {
            m_tiles[index].level = m_result->finestLevels[index] = level;
        });
        m_paces.blending.note(watch.elapsed(), levelRect.area());
    }
}

View Refiner::blended(int level, Rect levelRect)
{
    const View smoothed = m_smoothed.level(level).view().cropped(levelRect);
    if (!m_layer.mask.exists() && m_layer.blend.isFullStrength())
        return smoothed;
    const MutableView target = scratchView(m_blendScratch, levelRect.size(), smoothed.format);
    blendLayer(m_layer, m_photo->pyramid.level(level).view().cropped(levelRect), smoothed, levelRect.origin(),
               target, level);
    return target.readOnly();
}

} // namespace satin::gui
