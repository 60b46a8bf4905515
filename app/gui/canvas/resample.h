#pragma once

// From a pyramid's pixels to the screen's. The cost follows the screen area, not the image's size.

#include "gui/canvas/view_transform.h"
#include "image/view.h"

#include <span>
#include <vector>

namespace satin::gui {

/// Draws `deviceRect` of `frame`, whose pixels are premultiplied 0xAARRGGBB, from the pixels of one mip.
/// It interpolates below 200% and for a mip that has to be enlarged; otherwise pixels stay crisp. Unless
/// `shownLevels` is empty, it has the 8-bit level to show for each of the colours' own.
void resample(const View& pixels, int mip, const ViewTransform& view, Rect deviceRect,
              const MutableView& frame, std::span<const std::uint8_t> shownLevels = {});

/// For each column and each row of a device rectangle, the nearest one of a mip.
struct NearestPixels {
    NearestPixels(Size mipSize, int mip, const ViewTransform& view, Rect deviceRect);

    std::vector<int> columns;
    std::vector<int> rows;
};

/// Between two 0xAARRGGBB pixels, with `weight` from 0 for the first to 256 for the second.
constexpr std::uint32_t mix(std::uint32_t first, std::uint32_t second, std::uint32_t weight)
{
    constexpr std::uint32_t lanes = 0x00ff00ff;
    constexpr std::uint32_t halves = 0x00800080;
    const std::uint32_t rest = 256 - weight;
    const std::uint32_t redBlue = (first & lanes) * rest + (second & lanes) * weight + halves;
    const std::uint32_t alphaGreen = (first >> 8 & lanes) * rest + (second >> 8 & lanes) * weight + halves;
    return (redBlue >> 8 & lanes) | (alphaGreen & ~lanes);
}

} // namespace satin::gui
