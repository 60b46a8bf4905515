#pragma once

#include "image/image.h"

namespace satin::bench {

/// The photograph repeated until it fills `size`.
inline Image repeated(const Image& photo, Size size)
{
    Image image(size, photo.format());
    for (int y = 0; y < size.height; y += photo.height()) {
        for (int x = 0; x < size.width; x += photo.width()) {
            const Rect part = Rect{x, y, photo.width(), photo.height()}.intersected(image.bounds());
            copyPixels(photo.view().cropped(Rect::of(part.size())), image.edit().cropped(part));
        }
    }
    return image;
}

} // namespace satin::bench
