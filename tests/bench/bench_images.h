#pragma once

#include "image/image.h"

#include <string>

namespace satin::bench {

/// Reads an 8-bit binary PPM without comments, as compare.py writes it.
Image readPpm(const std::string& path);

/// A version of an 8-bit RGB photograph.
struct Rendition {
    /// `photo`; `noise` or `flat` of the same size; or, for 16 bits, the photograph made `dark` or held to 12
    /// bits (`12bit`).
    std::string content = "photo";
    /// At 16 bits, seeded noise fills the gaps between the photograph's levels.
    int depth = 8;
    /// `none`, `opaque` or `real`.
    std::string alpha = "none";

    bool operator==(const Rendition&) const = default;
};

Image renditionOf(const View& photograph, const Rendition& rendition);

} // namespace satin::bench
