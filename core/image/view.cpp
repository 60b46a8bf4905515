#include "image/view.h"

#include "base/error.h"
#include "base/parallel.h"

#include <array>
#include <bit>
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
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof common>>(common);
    return std::all_of(bytes.end() - format.bytesPerSample(), bytes.end(),
                       [](int byte) { return byte == 255; });
}

} // namespace

void copyPixels(const View& from, const MutableView& to)
{
    parallelRows(0, from.size.height, from.size.width / 4, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            std::memcpy(to.row(y), from.row(y), from.rowBytes());
    });
}

void checkAlike(const View& first, const View& second)
{
    if (first.size != second.size || first.format != second.format)
        throw Error(Error::Kind::Usage,
                    Message("images-unalike", "the pictures must have one size and format"));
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
    for (int y = 0; y < view.size.height; ++y) {
        if (!check(view.row(y), view.size.width, view.format))
            return false;
    }
    return true;
}

} // namespace satin
