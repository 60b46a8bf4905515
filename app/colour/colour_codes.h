#pragma once

// The code points of ITU-T H.273, by which PNG, AVIF, HEIC and JPEG XL can name a colour space. Any thread
// may call.

#include <array>
#include <optional>
#include <string>

namespace satin {

/// CIE x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

inline constexpr Chromaticities srgbChromaticities{0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06};

struct ColourCodes {
    enum Primaries { Rec709 = 1, Rec2020 = 9, DciP3 = 11, DisplayP3 = 12 };
    enum Transfer { Gamma22 = 4, Gamma28 = 5, Linear = 8, Srgb = 13, Pq = 16, Cinema = 17, Hlg = 18 };

    int primaries = Rec709;
    int transfer = Srgb;
    /// Otherwise black is 16 and white 235, at 8 bits.
    bool isFullRange = true;

    bool isHdr() const { return transfer == Pq || transfer == Hlg; }
    /// Those of sRGB for a code that is unknown, as for one that says "unspecified".
    Chromaticities chromaticities() const;
    /// Such as `Display P3` or `Rec. 2020 PQ`.
    std::string name() const;

    /// The light of a sample, both from 0 to 1. For PQ, 1 is 10,000 cd/m2, and HLG gives the scene's light.
    /// The curves of video are taken for sRGB's, as viewers of still pictures take them.
    double lightOf(double sample) const;
    /// The same as an ordinary screen should show it, which for HDR is tone-mapped.
    double shownLightOf(double sample) const;

    bool operator==(const ColourCodes&) const = default;
};

/// The sRGB curve, from light to a sample.
double srgbSignalOf(double light);

} // namespace satin
