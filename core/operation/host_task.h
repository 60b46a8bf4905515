#pragma once

#include "image/image.h"

namespace satin {

/// To write `rect` of a result to the same place in `target`, another image of the source's size and format.
/// Beyond the edges of `source`, its edge pixels repeat.
struct HostTask {
    const Image& source;
    Rect rect;
    Image& target;
    /// Where the source's first pixel lies in the picture, of which it may be just a part.
    Point origin{};

    /// The same for another rectangle of these images.
    HostTask in(Rect other) const { return {source, other, target, origin}; }
    /// Where `rect` lies in the picture.
    Rect pictureRect() const { return rect.movedBy(origin); }
};

} // namespace satin
