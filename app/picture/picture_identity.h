#pragma once

#include "image/geometry.h"

#include <string>

namespace satin {

/// What tells a picture from every other, whatever its name, place and metadata.
struct PictureIdentity {
    /// Upright. For a stack, that of the page in question.
    Size size;
    /// EXIF's code, from 1 to 8. It is metadata, so the picture stays the same when it changes.
    int orientation = 1;
    /// A hash of the coded pixels, as `contentHash` gives it. Empty where it is not known.
    std::string content;

    bool operator==(const PictureIdentity&) const = default;
};

} // namespace satin
