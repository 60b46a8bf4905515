#include "image/view.h"

#include "base/parallel.h"

#include <atomic>
#include <cstring>

namespace satin {
namespace {

/// Whether every alpha in a row is at its maximum. A pixel is one `Word`, so the loop vectorises.
template <typename Word>
bool rowIsOpaque(const std::byte* row, int width, PixelFormat format)
{
    Word common = ~Word{};
    for (int x = 0; x < width; ++x) {
        Word pixel;
        std::memcpy(&pixel, row + x * sizeof pixel, sizeof pixel);
        common &= pixel;
    }
    const View pixel{reinterpret_cast<const std::byte*>(&common), {1, 1}, format, sizeof common};
    return pixel.sample({0, 0}, format.colourCount()) == format.maximum();
}

} // namespace

void copyPixels(const View& from, const MutableView& to)
{
    parallelRows(0, from.size.height, from.size.width / 4, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            std::memcpy(to.row(y), from.row(y), from.rowBytes());
    });
}

bool samePixels(const View& first, const View& second)
{
    if (first.size != second.size || first.format != second.format)
        return false;
    for (int y = 0; y < first.size.height; ++y) {
        if (std::memcmp(first.row(y), second.row(y), first.rowBytes()) != 0)
            return false;
    }
    return true;
}

bool isOpaque(const View& view)
{
    if (!view.format.hasAlpha())
        return true;
    const int bytes = view.format.bytesPerPixel();
    const auto check = bytes == 2   ? rowIsOpaque<std::uint16_t>
                       : bytes == 4 ? rowIsOpaque<std::uint32_t>
                                    : rowIsOpaque<std::uint64_t>;
    std::atomic<bool> opaque = true;
    parallelRows(0, view.size.height, view.size.width / 4, [&](int top, int bottom) {
        for (int y = top; y < bottom && opaque; ++y) {
            if (!check(view.row(y), view.size.width, view.format))
                opaque = false;
        }
    });
    return opaque;
}

} // namespace satin
