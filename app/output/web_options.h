#pragma once

// The output stage: what is done to a finished result before it is published. These block; any thread may
// call.

#include "picture/picture.h"

namespace satin {

struct WebOptions {
    /// In pixels. A smaller picture is not enlarged.
    std::optional<int> longerSide;
    bool convertsToSrgb = false;
    bool dropsLocation = false;

    bool changesPixels() const { return longerSide || convertsToSrgb; }
    Size sizeFor(Size picture) const;
};

/// Changes a result and its metadata as the options ask. Adds notes on what could not be done.
void prepareForWeb(Picture& result, const WebOptions& options);

} // namespace satin
