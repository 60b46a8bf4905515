#pragma once

// Which values count as black and as white: "Data that is not 8 or 16 bits" in docs/definitions.md. Any
// thread may call.

#include "picture/samples.h"

#include <string>

namespace satin {

/// In the file's own units, with `low` below `high`.
struct ValueRange {
    double low = 0;
    double high = 1;

    bool contains(double value) const { return value >= low && value <= high; }
    bool operator==(const ValueRange&) const = default;
};

/// Reads `LOW,HIGH`. Throws a Usage error for anything else.
ValueRange parseRange(std::string_view text);

/// To seven figures, in any locale.
std::string formatValue(double value);

/// All that an integer type can stand for, or 0 to 1 for floats.
ValueRange fullRangeOf(const SampleFormat& format);

/// Whether the type says too little about the range, so that the values have to.
bool needsMeasuredRange(const SampleFormat& format);

/// Finds one range for all the pages of a file.
class RangeSurvey {
public:
    void add(const Samples& page);
    ValueRange rangeFor(const SampleFormat& format) const;

private:
    /// Of the values that are no outliers.
    std::optional<ValueRange> m_found;
};

/// The levels between which all but the darkest and the brightest thousandth of the visible samples lie.
ValueRange usedLevels(const View& pixels);

} // namespace satin
