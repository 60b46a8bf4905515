#pragma once

#include "image/pixel_format.h"
#include "statistics/weights.h"

#include <cstdint>
#include <vector>

namespace satin {

struct WaveformSettings {
    Weights weights;
    /// Whether to count red, green and blue in place of luminance. A grey image has only the one.
    bool parade = false;
    /// How many pixels wide a column is. The last may be narrower.
    int columnWidth = 1;

    /// Throws a Usage error for weights or a column width that cannot be used.
    void validate() const;
    bool operator==(const WaveformSettings&) const = default;
};

/// The column width that suits a chart: it gives 256 columns at most, or 128 for each part of a parade.
int columnWidthToShow(int width, bool parade);

/// A histogram for each column of a rectangle, from the left, with fully transparent pixels left out.
struct Waveform {
    /// At 16 bits, a sample counts by its high byte.
    static constexpr int levels = 256;

    /// One for luminance, or three for red, green and blue.
    int planes = 1;
    /// By column, plane and level. An image has at most a billion pixels, so 32 bits are enough.
    std::vector<std::uint32_t> counts;

    static int planesFor(PixelFormat format, const WaveformSettings& settings);
    /// All zero, for a rectangle of this width.
    static Waveform empty(PixelFormat format, int width, const WaveformSettings& settings);

    int columns() const { return static_cast<int>(counts.size()) / (planes * levels); }
    std::size_t indexOf(int column, int plane, int level) const
    {
        return (static_cast<std::size_t>(column) * planes + plane) * levels + level;
    }

    /// Adds the waveform of a part of the rectangle, whose first column is this one's `column`.
    void add(const Waveform& part, int column);

    bool operator==(const Waveform&) const = default;
};

} // namespace satin
