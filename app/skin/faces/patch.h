#pragma once

// Squares cut from a picture at any scale and angle, for the networks and the skin's map.

#include "image/view.h"
#include "skin/faces/plane.h"
#include "skin/network/tensor.h"

#include <functional>

namespace satin::skin {

/// Converts 16-bit grey or RGB pixels in place. Several threads may call it at once.
using ToSrgb = std::function<void(const MutableView&)>;

struct Source {
    View pixels;
    /// Empty if they are sRGB already.
    ToSrgb toSrgb;
};

/// A square in the picture, and the number of pixels that a side of it is divided into.
struct Frame {
    Position centre;
    /// From its top left corner to its top right.
    Position edge;
    int side = 1;

    Position toPicture(Position inFrame) const
    {
        return centre + (inFrame / double(side) - Position(0.5, 0.5)) * edge;
    }
    Position fromPicture(Position inPicture) const
    {
        return ((inPicture - centre) / edge + Position(0.5, 0.5)) * double(side);
    }
};

struct Patch {
    Patch(const Source& source, const Frame& frame);

    /// The colours as a network takes them, with `black` for black and 1 for white.
    Tensor toInput(float black) const;

    /// Red, green and blue in sRGB, from 0 to 1. The picture is mirrored beyond its edges.
    Tensor colours;
    /// The brightness of the values as stored, in 8-bit levels.
    Plane levels;
    /// Zero beyond the picture's edges too.
    Plane alpha;
};

} // namespace satin::skin
