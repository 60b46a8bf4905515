#pragma once

#include "backend/backend.h"
#include "gui/document/document.h"
#include "gui/preview/shown_result.h"

#include <stop_token>

namespace satin::gui {

/// Brings the shown result of one photo up to date with an edit, a few tiles at a time, and never does for a
/// tile what has been done. It belongs to the preview's thread.
class Refiner {
public:
    explicit Refiner(std::shared_ptr<const Photo> photo);

    const std::shared_ptr<const Photo>& photo() const { return m_photo; }
    std::shared_ptr<const ShownResult> result() const { return m_result; }
    const Tiling& tiling() const { return m_result->tiling; }

    /// Marks what `edit` puts out of date, and says whether anything is. It must have been measured, and only
    /// its first layer is shown.
    bool setEdit(const Edit& edit);
    /// Forgets all results and timings, as after a change of device.
    void startOver();

    bool isExact(Rect tiles) const;
    /// Whether `refine` is likely to be done with `tiles` in the time of one frame.
    bool isQuick(Rect tiles, int screenLevel) const;
    /// The side, in tiles, of a block that takes about one frame's time.
    int blockSide() const;

    /// Shows a draft wherever `tiles` are not exact, no finer than `screenLevel`.
    /// False if there was nothing to improve.
    bool draft(Backend& backend, Rect tiles, int screenLevel);
    /// Makes `tiles` exact. False if it was stopped first.
    bool refine(Backend& backend, Rect tiles, const std::stop_token& stop);

private:
    static constexpr int noDraft = Tiling::sideShift + 1;

    struct TileState {
        bool smoothed = false;
        /// The level at which the tile shows the present edit: 0 if it is exact.
        int level = noDraft;
    };

    /// A running estimate of what a kind of work costs.
    struct Pace {
        double millisecondsPerMegapixel;

        Milliseconds timeFor(std::int64_t pixels) const;
        void note(Milliseconds time, std::int64_t pixels);
    };

    struct Paces {
        Pace smoothing{15};
        Pace blending{4};
        Pace drafting{15};
    };

    /// The part of `m_smoothed` that holds the latest draft. While only the blend changes, it is used again.
    struct Draft {
        int level = 0;
        Rect levelRect;
    };

    std::vector<Rect> unsmoothed(Rect tiles) const;
    std::vector<Rect> coarserThan(int level, Rect tiles) const;
    std::int64_t pixelCount(const std::vector<Rect>& groups) const;
    int draftLevel(Rect imageRect, int screenLevel) const;
    void smoothDraft(Backend& backend, int level, Rect levelRect);
    void show(int level, const std::vector<Rect>& groups);
    /// Valid until the next call.
    View blended(int level, Rect levelRect);

    std::shared_ptr<const Photo> m_photo;
    std::shared_ptr<ShownResult> m_result;
    /// Before blending. Level 0 is exact for the tiles marked so, and the others serve drafts.
    Pyramid m_smoothed;
    Layer m_layer;
    std::vector<TileState> m_tiles;
    Draft m_draft;
    Paces m_paces;
    std::vector<std::byte> m_blendScratch;
};

} // namespace satin::gui
