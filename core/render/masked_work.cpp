#include "render/masked_work.h"

#include "base/parallel.h"

#include <numeric>

namespace satin {
namespace {

/// Calls `change(from, to, point)` with the samples of each pixel.
template <typename Change>
void forEachPixel(const View& source, const MutableView& target, const Change& change)
{
    const int sourceChannels = source.format.channelCount();
    const int targetChannels = target.format.channelCount();
    withSampleType(source.format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, source.size.height, source.size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y) {
                const auto* from = source.row<Sample>(y);
                auto* to = target.row<Sample>(y);
                for (int x = 0; x < source.size.width; ++x)
                    change(from + x * sourceChannels, to + x * targetChannels, Point{x, y});
            }
        });
    });
}

Rect selectedBoundsOf(std::span<const Layer> layers, Rect pictureRect)
{
    Point least{pictureRect.right(), pictureRect.bottom()};
    Point most = pictureRect.origin();
    for (const Layer& layer : layers) {
        if (!layer.mask.exists())
            return pictureRect;
        const Tiling& tiling = layer.mask.tiling();
        const Mask::Tile* black = nullptr;
        tiling.forEach(tiling.covering(pictureRect), [&](std::size_t index, Point place) {
            if (const Mask::Tile* tile = layer.mask.tile(index); tile == black || isBlack(*tile)) {
                black = tile;
                return;
            }
            const Rect part = tiling.pixelsOf({place.x, place.y, 1, 1});
            least = {std::min(least.x, part.x), std::min(least.y, part.y)};
            most = {std::max(most.x, part.right()), std::max(most.y, part.bottom())};
        });
    }
    return most.x > least.x
               ? Rect{least.x, least.y, most.x - least.x, most.y - least.y}.intersected(pictureRect)
               : Rect{};
}

} // namespace

std::vector<Rect> selectedPartsOf(std::span<const Layer> layers, Rect pictureRect, int margin,
                                  std::int64_t overhead)
{
    const Rect whole = selectedBoundsOf(layers, pictureRect);
    if (whole.empty())
        return {};
    const auto costOf = [&](Rect part) { return part.grown(margin).area() + overhead; };
    constexpr int tileSide = 1 << Tiling::sideShift;
    if (std::max(whole.width, whole.height) < 2 * tileSide || whole.area() < 2 * overhead ||
        !std::ranges::all_of(layers, [](const Layer& layer) { return layer.mask.exists(); }))
        return {whole};

    // The longer side is halved, between two tiles of the masks.
    Rect first = whole;
    Rect second = whole;
    const auto [start, length] =
        whole.width > whole.height ? std::pair(&Rect::x, &Rect::width) : std::pair(&Rect::y, &Rect::height);
    second.*start = (whole.*start + whole.*length / 2) / tileSide * tileSide;
    first.*length = second.*start - whole.*start;
    second.*length -= first.*length;
    std::vector<Rect> parts = selectedPartsOf(layers, first, margin, overhead);
    std::ranges::copy(selectedPartsOf(layers, second, margin, overhead), std::back_inserter(parts));
    return std::transform_reduce(parts.begin(), parts.end(), std::int64_t{0}, std::plus(), costOf) <
                   costOf(whole)
               ? parts
               : std::vector{whole};
}

Image hiddenOutside(const Mask& mask, const View& pixels, Point origin)
{
    const PixelFormat format = pixels.format;
    const int colours = format.colourCount();
    Image hidden(pixels.size, {static_cast<Channels>(colours + 1), format.depth});
    forEachPixel(pixels, hidden.edit(), [&]<typename Sample>(const Sample* from, Sample* to, Point point) {
        to[0] = from[0];
        to[colours / 2] = from[colours / 2];
        to[colours - 1] = from[colours - 1];
        const Sample alpha = format.hasAlpha() ? from[colours] : std::numeric_limits<Sample>::max();
        to[colours] = mask.at(origin + point) > Mask::white / 2 ? alpha : 0;
    });
    return hidden;
}

void restoreChannels(const View& hidden, const View& original, const MutableView& target)
{
    const int colours = original.format.colourCount();
    if (original.format.hasAlpha())
        copyPixels(original, target);
    forEachPixel(hidden, target, [colours]<typename Sample>(const Sample* from, Sample* to, Point) {
        to[0] = from[0];
        to[colours / 2] = from[colours / 2];
        to[colours - 1] = from[colours - 1];
    });
}

} // namespace satin
