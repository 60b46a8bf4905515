#include "image/wrapping.h"

namespace satin {

Image wrappedPart(const View& pixels, Rect rect)
{
    const auto wrapped = [](int position, int length) { return (position % length + length) % length; };
    const auto [width, height] = pixels.size;
    Image part(rect.size(), pixels.format);
    const MutableView target = part.edit();
    for (int y = 0; y < rect.height;) {
        const int top = wrapped(rect.y + y, height);
        const int rows = std::min(height - top, rect.height - y);
        for (int x = 0; x < rect.width;) {
            const int left = wrapped(rect.x + x, width);
            const int columns = std::min(width - left, rect.width - x);
            copyPixels(pixels.cropped({left, top, columns, rows}), target.cropped({x, y, columns, rows}));
            x += columns;
        }
        y += rows;
    }
    return part;
}

} // namespace satin
