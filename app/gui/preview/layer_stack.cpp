#include "gui/preview/layer_stack.h"

#include "operation/chain.h"
#include "render/render.h"
#include "sensor/sensor_layer.h"

#include <algorithm>

namespace satin::gui {
namespace {

std::size_t picturesIn(std::uint64_t budgetBytes, const Image& picture, bool isRaw)
{
    // The input and the result of the layer that is being changed, and the result of the sensor's.
    const std::uint64_t fewest = isRaw ? 3 : 2;
    return std::max(fewest, budgetBytes / picture.view().spanBytes());
}

bool isMostlyBlack(const Mask& mask)
{
    const std::size_t tiles = mask.exists() ? mask.tiling().count() : 0;
    std::size_t black = 0;
    for (std::size_t index = 0; index < tiles; ++index)
        black += isBlack(*mask.tile(index)) ? 1 : 0;
    return 2 * black > tiles;
}

Rect enlarged(Rect mipRect, int mip)
{
    return {mipRect.x << mip, mipRect.y << mip, mipRect.width << mip, mipRect.height << mip};
}

Mask reducedMask(const Mask& mask, int mip, Size mipSize)
{
    Image grey(mipSize, Mask::format);
    mask.read(mip, {}, grey.edit());
    return Mask(grey.view());
}

} // namespace

LayerStack::LayerStack(const Pyramid& source, std::uint64_t budgetBytes, std::optional<Raw> raw)
    : m_source(source), m_tiling(source.mip(0).size()),
      m_room(picturesIn(budgetBytes, source.mip(0), raw.has_value())), m_raw(std::move(raw))
{
}

std::vector<Rect> LayerStack::setEdit(const Edit& edit)
{
    // A layer that is added was hidden before, and one that is removed becomes so.
    m_entries.resize(std::max(m_entries.size(), edit.layers.size()));
    std::vector<Rect> changedPixels;
    if (std::exchange(m_border, edit.border) != edit.border)
        changedPixels = {Rect::of(m_tiling.imageSize())};
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        const bool sameInput = changedPixels.empty();
        const Layer& layer = index < edit.layers.size() ? edit.layers[index] : Entry{}.layer;
        changedPixels = replaceLayer(m_entries[index], layer, changedPixels);
        if (sameInput && !changedPixels.empty())
            m_changed = index;
    }
    m_entries.resize(edit.layers.size());
    m_onSensor = m_raw ? sensorLayerOf(edit) : std::nullopt;
    chooseCaches();

    for (Rect& rect : changedPixels)
        rect = m_tiling.covering(rect);
    return changedPixels;
}

/// Takes the pixels in which the layer's input has changed, and gives those in which its result has.
std::vector<Rect> LayerStack::replaceLayer(Entry& entry, const Layer& layer,
                                           const std::vector<Rect>& changedInput)
{
    const Layer old = std::exchange(entry.layer, layer);
    const auto invalidateIn = [this](std::optional<TileCache>& cache, const std::vector<Rect>& imageRects) {
        for (std::size_t index = 0; cache && index < imageRects.size(); ++index)
            cache->invalidate(m_tiling.covering(imageRects[index]));
    };
    const std::vector everything{Rect::of(m_tiling.imageSize())};

    const auto isRepainted = [&](std::size_t index) {
        return layer.mask.tile(index) != old.mask.tile(index);
    };
    std::vector<Rect> repainted = m_tiling.where(m_tiling.all(), isRepainted);
    for (Rect& group : repainted)
        group = m_tiling.pixelsOf(group);

    std::vector<Rect> changed = changedInput;
    if (layer.staysInsideMask())
        std::ranges::copy(repainted, std::back_inserter(changed));
    const int margin = footprintOf(layer.operation).widestMargin();
    for (Rect& rect : changed)
        rect = rect.grown(margin);
    const auto* heal = std::get_if<Heal>(&layer.operation);
    const auto* oldHeal = std::get_if<Heal>(&old.operation);
    const bool movesSpots = heal != nullptr && oldHeal != nullptr;
    if (movesSpots && *heal != *oldHeal)
        std::ranges::copy(heal->differencesFrom(*oldHeal), std::back_inserter(changed));
    const auto reachesOtherEdge = [&](Rect rect) {
        return m_border == Border::Wrap && !everything.front().contains(rect);
    };
    if ((layer.operation != old.operation && !movesSpots) ||
        layer.staysInsideMask() != old.staysInsideMask() || std::ranges::any_of(changed, reachesOtherEdge))
        changed = everything;
    invalidateIn(entry.filtered, changed);

    if (!layer.isActive() && !old.isActive())
        return changedInput;
    if (layer.blend != old.blend || layer.visible != old.visible)
        changed = everything;
    else
        std::ranges::copy(repainted, std::back_inserter(changed));
    invalidateIn(entry.blended, changed);
    return changed;
}

/// The active layers, by how much is lost if their results are not kept.
std::vector<std::size_t> LayerStack::activeByImportance() const
{
    std::vector<std::size_t> order;
    for (Place place = activeBelow(m_entries.size()); place; place = activeBelow(*place))
        order.push_back(*place);

    const Place top = activeBelow(m_entries.size());
    const Place belowChange = activeBelow(std::min(m_changed, m_entries.size()));
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) {
        const auto distance = std::abs(static_cast<int>(index) - static_cast<int>(m_changed));
        // The sensor's layer has another input than the rest, so it is never rendered together with them.
        return std::tuple(index == top, index == m_onSensor, index == belowChange, index == m_changed,
                          m_entries[index].keepsResult(), -distance);
    });
    return order;
}

void LayerStack::chooseCaches()
{
    std::vector<std::size_t> order = activeByImportance();
    const Place top = activeBelow(m_entries.size());
    // The caller has the top layer's result anyway, so that is the first to do without.
    m_topIsTransient = m_room == 2 && order.size() > m_room && top != m_changed;
    const std::size_t room = m_room + (m_topIsTransient ? 1 : 0);
    order.resize(std::min(order.size(), room));
    const auto isKept = [&](Place place) { return !place || std::ranges::count(order, *place) != 0; };

    // Keeping a layer's blend apart from its operation takes one picture more, except at the top. A layer
    // that has been rendered as a whole stays so until it is changed, since its result is at hand. One for
    // faces or with a small mask starts so, since its mask spares most of the work.
    std::size_t spare = room - order.size();
    std::vector<bool> blendsApart(m_entries.size());
    std::stable_partition(order.begin(), order.end(), [&](std::size_t index) { return index == m_changed; });
    for (const std::size_t index : order) {
        const Entry& entry = m_entries[index];
        const bool isRenderedWhole = !entry.filtered && index != m_changed &&
                                     (entry.blended || entry.layer.faces || isMostlyBlack(entry.layer.mask));
        if (!entry.blends() || entry.layer.staysInsideMask() || isRenderedWhole ||
            !isKept(activeBelow(index)) || (index != top && spare == 0))
            continue;
        blendsApart[index] = true;
        spare -= index == top ? 0 : 1;
    }

    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        Entry& entry = m_entries[index];
        const auto keep = [this](std::optional<TileCache>& cache, bool wanted) {
            if (!wanted)
                cache.reset();
            else if (!cache)
                cache.emplace(m_source);
        };
        if (!entry.layer.isActive()) {
            // People hide a layer to compare, and show it again at once.
            keep(entry.filtered, entry.filtered && spare > 0);
            keep(entry.blended, false);
            spare -= entry.filtered ? 1 : 0;
        } else if (isKept(index) && entry.blends() && !blendsApart[index]) {
            keepOnlyBlended(index);
        } else {
            keep(entry.filtered, isKept(index));
            keep(entry.blended, blendsApart[index] && index != top);
        }
    }
}

/// What the operation has already rendered is blended where it lies, so that it need not be rendered again.
void LayerStack::keepOnlyBlended(std::size_t index)
{
    Entry& entry = m_entries[index];
    const Place input = activeBelow(index);
    if (!entry.blended && entry.filtered && keptBelow(index) == input) {
        for (const Rect& group :
             input ? m_entries[*input].result().missing(0, m_tiling.all()) : std::vector<Rect>())
            entry.filtered->invalidate(group);
        const std::vector<Rect> groups = entry.filtered->exact(m_tiling.all());
        entry.filtered->invalidate(m_tiling.all());
        for (const Rect& group : groups) {
            blend(index, 0, group, entry.filtered->pixels(0).edit().cropped(m_tiling.pixelsOf(group)));
            entry.filtered->markWritten(0, group);
        }
        entry.blended = std::move(entry.filtered);
    }
    entry.filtered.reset();
    if (!entry.blended)
        entry.blended.emplace(m_source);
}

void LayerStack::invalidate()
{
    if (m_raw)
        *m_raw->denoised = DenoisedLight(m_raw->denoised->light());
    for (Entry& entry : m_entries) {
        for (std::optional<TileCache>* cache : {&entry.filtered, &entry.blended}) {
            if (*cache)
                (*cache)->invalidate(m_tiling.all());
        }
    }
}

LayerStack::Place LayerStack::activeBelow(std::size_t index) const
{
    while (index-- > 0) {
        if (m_entries[index].layer.isActive())
            return index;
    }
    return std::nullopt;
}

LayerStack::Place LayerStack::keptBelow(std::size_t index) const
{
    Place place = activeBelow(index);
    while (place && !m_entries[*place].keepsResult())
        place = activeBelow(*place);
    return place;
}

std::int64_t LayerStack::pixelsToFilter(Rect tiles) const
{
    std::int64_t pixels = 0;
    for (Place place = activeBelow(m_entries.size()); place; place = keptBelow(*place)) {
        const Entry& entry = m_entries[*place];
        if (entry.result().missing(0, tiles).empty() && (!entry.blends() || entry.blended))
            break;
        const std::int64_t layers = std::ssize(editUpTo(*place, false, 0).layers);
        for (const Rect& group : place == m_onSensor
                                     ? m_raw.value().denoised->missing(entry.layer.operation, tiles)
                                     : (entry.filtered ? *entry.filtered : entry.result()).missing(0, tiles))
            pixels += layers * m_tiling.pixelsOf(group).area();
    }
    return pixels;
}

int LayerStack::layersAboveChange() const
{
    int count = 0;
    for (Place place = activeBelow(m_entries.size()); place && *place >= m_changed;
         place = activeBelow(*place))
        ++count;
    return std::max(1, count);
}

std::size_t LayerStack::keptPictures() const
{
    std::size_t count = 0;
    for (const Entry& entry : m_entries)
        count += (entry.filtered ? 1 : 0) + (entry.blended ? 1 : 0);
    return count;
}

const Image& LayerStack::resultPixels(Place place, int mip)
{
    return place ? m_entries[*place].result().pixels(mip) : m_source.mip(mip);
}

/// The layers that lead from the nearest kept picture to the layer at `index`, in their form for `mip`.
Edit LayerStack::editUpTo(std::size_t index, bool withBlend, int mip) const
{
    Edit edit{.border = m_border};
    const Place input = keptBelow(index);
    for (Place place = index; place != input; place = activeBelow(place.value())) {
        const Layer& whole = m_entries[place.value()].layer;
        Layer layer =
            place != index || withBlend ? whole : Layer{.operation = whole.operation, .faces = whole.faces};
        if (mip > 0) {
            layer.operation = draftOf(layer.operation, mip);
            if (layer.mask.exists())
                layer.mask = reducedMask(layer.mask, mip, m_source.mip(mip).size());
        }
        edit.layers.insert(edit.layers.begin(), std::move(layer));
    }
    return edit;
}

LayerStack::Work LayerStack::prepare(Backend& backend, int mip, Rect tiles, const std::stop_token& stop)
{
    Work work;
    const std::size_t count = m_entries.size();
    const Place top = activeBelow(count);
    work.finished = prepareResult(top, backend, mip, tiles, stop, work);
    // The top layer's blend is left to `result`, which reads its input.
    if (work.finished && top && m_entries[*top].blends() && !m_entries[*top].blended)
        work.finished = prepareResult(activeBelow(*top), backend, mip, tiles, stop, work);
    return work;
}

bool LayerStack::prepareResult(Place place, Backend& backend, int mip, Rect tiles,
                               const std::stop_token& stop, Work& work)
{
    if (!place)
        return true;
    Entry& entry = m_entries[*place];
    if (!entry.filtered || !entry.blended)
        return renderInto(entry.result(), *place, backend, mip, tiles, stop, work);

    entry.blended->reduceExact(mip, tiles);
    for (const Rect& group : entry.blended->missing(mip, tiles)) {
        if (!renderInto(*entry.filtered, *place, backend, mip, group, stop, work) ||
            !prepareResult(activeBelow(*place), backend, mip, group, stop, work))
            return false;
        const Stopwatch watch;
        blend(*place, mip, group,
              entry.blended->pixels(mip).edit().cropped(reduced(m_tiling.pixelsOf(group), mip)));
        entry.blended->markWritten(mip, group);
        work.time += watch.elapsed();
    }
    return true;
}

bool LayerStack::renderInto(TileCache& cache, std::size_t index, Backend& backend, int mip, Rect tiles,
                            const std::stop_token& stop, Work& work)
{
    // Developing what is denoised already is as quick as a draft.
    if (index == m_onSensor &&
        (mip == 0 || m_raw.value().denoised->missing(m_entries[index].layer.operation, tiles).empty()) &&
        !developInto(cache, index, backend, tiles, stop, work))
        return false;
    cache.reduceExact(mip, tiles);
    const std::vector<Rect> groups = cache.missing(mip, tiles);
    if (groups.empty())
        return true;

    const Place input = keptBelow(index);
    const Edit edit = editUpTo(index, /*withBlend=*/!m_entries[index].filtered, mip);
    for (const Rect& group : groups) {
        const Rect mipRect = reduced(m_tiling.pixelsOf(group), mip);
        const Rect read = inputFor(edit, mipRect, m_source.mip(mip).size());
        if (!prepareResult(input, backend, mip, m_tiling.covering(enlarged(read, mip)), stop, work))
            return false;

        const RenderReport report =
            renderRegion(backend, resultPixels(input, mip), edit, mipRect, cache.pixels(mip), {stop});
        if (!report.finished)
            return false;
        cache.markWritten(mip, group);
        work.time += report.wall;
        work.pixels += mipRect.area() * std::ssize(edit.layers);
    }
    return true;
}

bool LayerStack::developInto(TileCache& cache, std::size_t index, Backend& backend, Rect tiles,
                             const std::stop_token& stop, Work& work)
{
    const Entry& entry = m_entries[index];
    DenoisedLight& denoised = *m_raw.value().denoised;
    if (!m_developer)
        m_developer.emplace(*denoised.light(), m_raw.value().development);
    for (const Rect& group : cache.missing(0, tiles)) {
        for (const Rect& part : denoised.missing(entry.layer.operation, group))
            work.pixels += m_tiling.pixelsOf(part).area();
        const RenderReport report = denoised.render(backend, entry.layer.operation, group, stop);
        if (!report.finished)
            return false;
        work.time += report.wall;
        const Rect rect = m_tiling.pixelsOf(group);
        const MutableView target = cache.pixels(0).edit();
        m_developer->develop(denoised.pixels(), rect, target);
        if (!entry.filtered)
            blendLayer(entry.layer, m_source.mip(0).view().cropped(rect), target.readOnly().cropped(rect),
                       rect.origin(), target.cropped(rect));
        cache.markWritten(0, group);
    }
    return true;
}

void LayerStack::blend(std::size_t index, int mip, Rect tiles, const MutableView& target)
{
    Entry& entry = m_entries[index];
    const Rect mipRect = reduced(m_tiling.pixelsOf(tiles), mip);
    blendLayer(entry.layer, resultPixels(activeBelow(index), mip).view().cropped(mipRect),
               entry.filtered.value().pixels(mip).view().cropped(mipRect), mipRect.origin(), target, mip);
}

void LayerStack::resultTaken()
{
    if (!m_topIsTransient)
        return;
    Entry& top = m_entries[activeBelow(m_entries.size()).value()];
    for (std::optional<TileCache>* cache : {&top.filtered, &top.blended}) {
        if (*cache)
            cache->emplace(m_source);
    }
}

View LayerStack::result(int mip, Rect tiles)
{
    const Place top = activeBelow(m_entries.size());
    const View kept = resultPixels(top, mip).view().cropped(reduced(m_tiling.pixelsOf(tiles), mip));
    if (!top || !m_entries[*top].blends() || m_entries[*top].blended)
        return kept;

    m_scratch.resize(std::max(m_scratch.size(), kept.rowBytes() * kept.size.height));
    const MutableView target{m_scratch.data(), kept.size, kept.format, kept.rowBytes()};
    blend(*top, mip, tiles, target);
    return target.readOnly();
}

} // namespace satin::gui
