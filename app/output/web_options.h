#pragma once

// The output stage: what is done to a finished result before it is published. These block; any thread may
// call.

#include "picture/picture.h"

namespace satin {

/// What becomes of the place where the picture was taken.
enum class Location {
    /// A result that is made smaller is for sharing. It loses the place, serial numbers and the camera
    /// owner's name.
    KeptUnlessSmaller,
    /// At any size, and with it the georeferencing of a map.
    Dropped,
    Kept,
};

struct WebOptions {
    /// In pixels. A smaller picture is not enlarged.
    std::optional<int> longerSide;
    bool convertsToSrgb = false;
    Location location = Location::KeptUnlessSmaller;

    bool changesPixels() const { return longerSide || convertsToSrgb; }
    Size sizeFor(Size picture) const;
};

/// Makes the metadata of a picture of this size that of its result, but for the colours. Adds to its losses.
void describeForWeb(Metadata& metadata, Size picture, const WebOptions& options);
/// That, and the change of the pixels and their colours.
void prepareForWeb(Picture& result, const WebOptions& options);

} // namespace satin
