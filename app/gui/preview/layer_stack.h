#pragma once

#include "backend/backend.h"
#include "develop/developer.h"
#include "edit/edit.h"
#include "gui/preview/denoised_light.h"
#include "gui/preview/tile_cache.h"

#include <stop_token>

namespace satin::gui {

/// Renders an edit of one picture, a few tiles at a time, and keeps the pictures between its layers. So a
/// change to a layer renders nothing below it again, and a change to a blend or a mask runs no operation of
/// that layer.
///
/// Where the budget is too small for all those pictures, it keeps the ones around the layer that changed
/// last, and renders the layers between two kept ones together. It belongs to the preview's thread.
class LayerStack {
public:
    /// Three layers at 24 megapixels and 8 bits keep everything in this.
    static constexpr std::uint64_t usualBudgetBytes = std::uint64_t{400} << 20;

    /// What `prepare` had to do. A pixel counts once for each operation that ran on it.
    struct Work {
        bool finished = true;
        Milliseconds time{};
        std::int64_t pixels = 0;
    };

    /// For a raw file: where a Denoise of the sensor's light is kept, and how the source was developed.
    struct Raw {
        std::shared_ptr<DenoisedLight> denoised;
        Development development;
    };

    /// `source` must outlive this. Whatever the budget, there is room for two pictures, and one more for a
    /// raw file.
    explicit LayerStack(const Pyramid& source, std::uint64_t budgetBytes = usualBudgetBytes,
                        std::optional<Raw> raw = {});

    /// Takes an edit whose operations are measured, and gives the tiles in which its result may differ from
    /// the last one's.
    std::vector<Rect> setEdit(const Edit& edit);
    /// Forgets all that was rendered.
    void invalidate();

    /// About how many pixels `prepare` would count for `tiles` at full size.
    std::int64_t pixelsToFilter(Rect tiles) const;
    /// How many layers run again when the one that changed last changes again. At least 1.
    int layersAboveChange() const;
    /// The number of full-size pictures that it keeps.
    std::size_t keptPictures() const;

    /// Does all but the top layer's blend for `tiles`. Above mip 0 the result is a draft.
    Work prepare(Backend& backend, int mip, Rect tiles, const std::stop_token& stop = {});
    /// The result for tiles that are prepared. It is valid until the next call.
    View result(int mip, Rect tiles);
    /// Says that all that was prepared has been taken. Where room is short, the top layer's picture is let
    /// go.
    void resultTaken();

private:
    /// An active layer with neither picture is rendered together with the one above it.
    struct Entry {
        Layer layer{.visible = false};
        /// The operation's result, which is the layer's too unless it blends.
        std::optional<TileCache> filtered;
        /// The result of a layer that blends. The top one needs none, if it has `filtered`.
        std::optional<TileCache> blended;

        bool blends() const { return layer.mask.exists() || !layer.blend.isFullStrength(); }
        bool keepsResult() const { return layer.isActive() && (filtered || blended); }
        TileCache& result() { return blended ? *blended : filtered.value(); }
        const TileCache& result() const { return blended ? *blended : filtered.value(); }
    };

    /// A place in `m_entries`; absent for the source, which lies below them all.
    using Place = std::optional<std::size_t>;

    std::vector<Rect> replaceLayer(Entry& entry, const Layer& layer, const std::vector<Rect>& changedInput);
    std::vector<std::size_t> activeByImportance() const;
    void chooseCaches();
    void keepOnlyBlended(std::size_t index);

    Place activeBelow(std::size_t index) const;
    Place keptBelow(std::size_t index) const;
    const Image& resultPixels(Place place, int mip);
    Edit editUpTo(std::size_t index, bool withBlend, int mip) const;

    bool prepareResult(Place place, Backend& backend, int mip, Rect tiles, const std::stop_token& stop,
                       Work& work);
    bool renderInto(TileCache& cache, std::size_t index, Backend& backend, int mip, Rect tiles,
                    const std::stop_token& stop, Work& work);
    bool developInto(TileCache& cache, std::size_t index, Backend& backend, Rect tiles,
                     const std::stop_token& stop, Work& work);
    void blend(std::size_t index, int mip, Rect tiles, const MutableView& target);

    const Pyramid& m_source;
    Tiling m_tiling;
    std::size_t m_room;
    std::optional<Raw> m_raw;
    std::optional<Developer> m_developer;
    /// The layer that works on the sensor's light.
    Place m_onSensor;
    std::vector<Entry> m_entries;
    Border m_border = Border::Repeat;
    /// The lowest layer of the last change.
    std::size_t m_changed = 0;
    /// Whether the top layer has its picture only from `prepare` to `resultTaken`.
    bool m_topIsTransient = false;
    std::vector<std::byte> m_scratch;
};

} // namespace satin::gui
