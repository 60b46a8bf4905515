#pragma once

// What the preview measures once the whole result is exact.

#include "figures/figure_report.h"

namespace satin::gui {

/// Of the whole picture, or of its rectangle or mask.
struct Measurements : BeforeAndAfter {
    /// Those of each mark that lies inside the picture.
    std::vector<BeforeAndAfter> marks;

    /// Null if no mark there was measured.
    const BeforeAndAfter* ofMark(Rect rect) const
    {
        const auto found =
            std::ranges::find(marks, rect, [](const auto& mark) { return mark.before.region; });
        return found == marks.end() ? nullptr : &*found;
    }
};

struct Waveforms {
    Waveform before;
    Waveform after;
    /// The pixels that were counted, in columns of so many.
    Rect rect;
    int columnWidth = 1;
    /// What the lowest and the highest level stand for.
    ValueRange range;
};

/// The latest of something measured, which may be of an earlier state or an earlier photo.
template <typename Value>
struct Latest {
    /// Null before the first.
    std::shared_ptr<const Value> value;
    bool isCurrent = false;

    bool operator==(const Latest&) const = default;
};

/// The luminance of each pixel along a line, in the file's own units.
struct LineProfile {
    std::vector<std::optional<double>> before;
    std::vector<std::optional<double>> after;
    /// From end to end, in pixels.
    double length = 0;
    /// The step between two levels, in those units.
    double levelWidth = 1;
};

} // namespace satin::gui
