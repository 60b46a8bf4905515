#pragma once

namespace satin {

/// How a raw file's light becomes a picture: an edit's part for the develop stage.
struct Development {
    /// In tenths of a stop.
    int exposure = 0;

    bool operator==(const Development&) const = default;
};

} // namespace satin
