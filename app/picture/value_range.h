#pragma once

// Which values count as black and as white: "Data that is not 8 or 16 bits" in docs/definitions.md. Any
// thread may call.

#include "edit/interpretation.h"
#include "picture/samples.h"

#include <cmath>
#include <string>

namespace satin {

/// Reads `LOW,HIGH`. Throws a Usage error for anything else.
ValueRange parseRange(std::string_view text);

/// These read `--range`, which may also be `type`, and `--planes`, and throw likewise.
void parseRangeInto(Interpretation& interpretation, std::string_view text);
Planes parsePlanes(std::string_view text);
/// The other way, as keys and texts. What is left to the data is not listed.
std::vector<std::pair<std::string, std::string>> settingsOf(const Interpretation& interpretation);

/// To seven figures, in any locale.
std::string formatValue(double value);

/// All that an integer type can stand for, or 0 to 1 for floats.
ValueRange fullRangeOf(const SampleFormat& format);

/// Whether the type says too little about the range, so that the values have to.
bool needsMeasuredRange(const SampleFormat& format);

/// What 16-bit numbers are, as far as their file tells.
enum class SixteenBits {
    /// A picture's, from black to white.
    Levels,
    /// Measurements if all lie in the lowest quarter, as those of a 12-bit sensor do.
    MeasurementsIfDark,
    Measurements,
};

/// Finds one range for all the pages of a file.
class RangeSurvey {
public:
    void add(const Samples& page);
    ValueRange rangeFor(const SampleFormat& format, SixteenBits kind) const;

private:
    ValueRange wideRangeFor(const SampleFormat& format, SixteenBits kind) const;

    /// Of the values that are no outliers.
    std::optional<ValueRange> m_found;
    /// In which 16 bits resolve every page's noise, as in a deep stack of the night sky.
    ValueRange m_grounds{HUGE_VAL, -HUGE_VAL};
};

/// The levels between which the visible samples lie, but for the darkest and the brightest one in so many.
ValueRange usedLevels(const View& pixels, int oneIn = 1000);

/// Whether a survey would find the whole range of these 16-bit pixels, as far as a glance at them tells.
bool fillTheirRange(const View& pixels, SixteenBits kind);

} // namespace satin
