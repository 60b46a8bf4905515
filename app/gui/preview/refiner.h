#pragma once

#include "gui/document/photo.h"
#include "gui/preview/layer_stack.h"
#include "gui/preview/shown_result.h"

#include <stop_token>

namespace satin::gui {

/// Brings the shown result of one photo up to date with an edit, a few tiles at a time, and chooses between a
/// draft and the exact pixels by how long each has been taking. It belongs to the preview's thread.
class Refiner {
public:
    /// It takes `denoised` over if that is of the photo's light.
    explicit Refiner(std::shared_ptr<const Photo> photo,
                     std::uint64_t budgetBytes = LayerStack::usualBudgetBytes,
                     std::shared_ptr<DenoisedLight> denoised = {});

    /// Null unless the photo is a raw file.
    const std::shared_ptr<DenoisedLight>& denoised() const { return m_denoised; }
    const std::shared_ptr<const Photo>& photo() const { return m_photo; }
    std::shared_ptr<const ShownResult> result() const { return m_result; }
    const Tiling& tiling() const { return m_result->tiling; }

    /// Marks what the measured `edit` puts out of date, and says whether anything is. Throws a Memory
    /// error, and changes nothing, if the edit does not fit.
    bool setEdit(const Edit& edit);
    /// Forgets all results and timings, as after a change of device.
    void startOver();

    bool isExact(Rect tiles) const;
    /// Whether `refine` is likely to be done with `tiles` in the time of one frame.
    bool isQuick(Rect tiles, int screenMip) const;
    /// The side, in tiles, of a block that takes about one frame's time.
    int blockSide() const;

    /// Shows a draft wherever `tiles` are not exact, no finer than `screenMip`.
    /// False if there was nothing to improve.
    bool draft(Backend& backend, Rect tiles, int screenMip);
    /// Makes `tiles` exact. False if it was stopped first.
    bool refine(Backend& backend, Rect tiles, const std::stop_token& stop);

private:
    static constexpr int noDraft = Tiling::sideShift + 1;

    /// A running estimate of what a kind of work costs.
    struct Pace {
        double millisecondsPerMegapixel;

        Milliseconds timeFor(std::int64_t pixels) const;
        void note(Milliseconds time, std::int64_t pixels);
    };

    struct Paces {
        Pace filtering{15};
        Pace blending{4};
        Pace drafting{15};
    };

    void checkMemoryFor(const Edit& edit, PixelFormat format);
    void setWorkingFormat(PixelFormat format);
    std::vector<Rect> coarserThan(int mip, Rect tiles) const;
    std::int64_t pixelCount(const std::vector<Rect>& groups) const;
    int draftMip(Rect imageRect, int screenMip) const;
    void show(int mip, const std::vector<Rect>& groups);

    std::shared_ptr<const Photo> m_photo;
    std::shared_ptr<ShownResult> m_result;
    std::uint64_t m_budgetBytes;
    /// The most that any edit so far has needed for its layers, at the least.
    std::uint64_t m_grantedBytes;
    /// What the layers start from, while an 8-bit photo is edited at 16 bits.
    std::optional<Pyramid> m_widened;
    std::shared_ptr<DenoisedLight> m_denoised;
    std::unique_ptr<LayerStack> m_layers;
    /// For each tile, the mip at which it shows the present edit: 0 if it is exact.
    std::vector<int> m_shownMips;
    int m_lastDraftMip = 0;
    Paces m_paces;
};

} // namespace satin::gui
