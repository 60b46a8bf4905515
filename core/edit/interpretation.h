#pragma once

#include <optional>

namespace satin {

/// In the file's own units, with `low` below `high`.
struct ValueRange {
    double low = 0;
    double high = 1;

    bool contains(double value) const { return value >= low && value <= high; }
    bool operator==(const ValueRange&) const = default;
};

/// What the three planes of a FITS cube are.
enum class Planes { Colours, Pages };

/// How measured data is read: an edit's part for the decoder. What is absent is found from the data.
struct Interpretation {
    /// The values that count as black and white.
    std::optional<ValueRange> range;
    /// Whether 16-bit numbers without a `range` have that of their type, however little of it they fill.
    bool keepsTypeRange = false;
    std::optional<Planes> planes;

    /// This, with whatever `other` states in its place.
    Interpretation overriddenBy(const Interpretation& other) const
    {
        const Interpretation& ranged = other.range || other.keepsTypeRange ? other : *this;
        return {ranged.range, ranged.keepsTypeRange, other.planes ? other.planes : planes};
    }
    bool operator==(const Interpretation&) const = default;
};

} // namespace satin
