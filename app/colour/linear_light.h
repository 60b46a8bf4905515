#pragma once

#include "image/view.h"
#include "statistics/weights.h"

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace satin {

/// Turns a picture's pixels into linear luminance: CIE Y from 0 to 1, by its own curve and primaries, under
/// its own white. Weights other than Rec. 709 take the place of the primaries. Any thread may use it.
class LinearLight {
public:
    /// For pixels of this depth and number of colours, with or without alpha. An empty ICC profile is sRGB.
    /// Gives nothing if the profile cannot be applied.
    static std::optional<LinearLight> of(std::string_view profile, PixelFormat format, Weights weights);

    /// The light of each pixel of one row, with NaN for those that are fully transparent.
    void readRow(const View& pixels, int y, std::span<float> lights) const;

    /// The light of a well-exposed grey card.
    double middleGrey() const { return m_middleGrey; }
    /// How many cd/m2 a light of 1 is. Only PQ says.
    std::optional<double> candelasAtOne() const { return m_candelasAtOne; }

private:
    class Conversion;

    LinearLight() = default;

    /// For each colour, what each of its levels adds to a pixel's light.
    std::vector<std::vector<float>> m_tables;
    /// In place of those, for a profile of lookup tables, whose channels' lights do not add up.
    std::shared_ptr<const Conversion> m_conversion;
    double m_middleGrey = 0.18;
    std::optional<double> m_candelasAtOne;
};

} // namespace satin
