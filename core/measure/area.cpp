#include "measure/area.h"

#include "backend/backend.h"
#include "base/parallel.h"
#include "image/sample_layout.h"

#include <limits>
#include <mutex>

namespace satin {
namespace {

constexpr bool isInside(std::uint16_t maskValue)
{
    return maskValue > Mask::white / 2;
}

/// Calls `visit(y, maskValues)` for each row of `rect`, on all cores.
template <typename Visit>
void forMaskRows(const Mask& mask, Rect rect, const Visit& visit)
{
    parallelRows(rect.y, rect.bottom(), rect.width, [&](int top, int bottom) {
        std::vector<std::uint16_t> values(rect.width);
        const MutableView row{reinterpret_cast<std::byte*>(values.data()),
                              {rect.width, 1},
                              Mask::format,
                              values.size() * sizeof values[0]};
        for (int y = top; y < bottom; ++y) {
            mask.read(0, {rect.x, y}, row);
            visit(y, values);
        }
    });
}

std::optional<Rect> boundsInside(const Mask& mask, Rect region)
{
    std::mutex mutex;
    Point first{region.right(), region.bottom()};
    Point end;
    forMaskRows(mask, region, [&](int y, const std::vector<std::uint16_t>& values) {
        const auto left = std::ranges::find_if(values, isInside);
        if (left == values.end())
            return;
        const auto right = std::find_if(values.rbegin(), values.rend(), isInside).base();
        const std::scoped_lock lock(mutex);
        first = {std::min(first.x, region.x + static_cast<int>(left - values.begin())), std::min(first.y, y)};
        end = {std::max(end.x, region.x + static_cast<int>(right - values.begin())), std::max(end.y, y + 1)};
    });
    const Rect bounds{first.x, first.y, end.x - first.x, end.y - first.y};
    return bounds.empty() ? std::nullopt : std::optional(bounds);
}

/// Takes memory only for `rect`.
Image transparentOutside(const Mask& mask, const View& pixels, Rect rect)
{
    Image copy(pixels.size, {pixels.format.colourCount() == 1 ? Channels::GreyAlpha : Channels::Rgba,
                             pixels.format.depth});
    copy.expectWriting(rect);
    const MutableView target = copy.edit();
    withSampleLayout(pixels.format, [&]<typename Sample, typename Count>(Sample, Count) {
        constexpr int colours = coloursIn<Count::value>;
        forMaskRows(mask, rect, [&](int y, const std::vector<std::uint16_t>& values) {
            const Sample* from = pixels.row<Sample>(y) + rect.x * Count::value;
            Sample* to = target.row<Sample>(y) + rect.x * (colours + 1);
            for (const std::uint16_t value : values) {
                for (int channel = 0; channel < colours; ++channel)
                    to[channel] = from[channel];
                const Sample alpha =
                    Count::value > colours ? from[Count::value - 1] : std::numeric_limits<Sample>::max();
                to[colours] = isInside(value) ? alpha : 0;
                from += Count::value;
                to += colours + 1;
            }
        });
    });
    return copy;
}

} // namespace

Area::Area(const Image& image, std::optional<Rect> region, const Mask& mask)
    : m_whole(image), m_region(region.value_or(image.bounds())), m_rect(m_region)
{
    checkRegion(image, m_region);
    if (!mask.exists())
        return;
    checkMaskSize(mask.tiling().imageSize(), image.size());
    const std::optional<Rect> inside = boundsInside(mask, m_region);
    m_isMaskedOut = !inside;
    m_rect = inside.value_or(Rect{m_region.x, m_region.y, 1, 1});
    m_masked = transparentOutside(mask, image.view(), m_rect);
}

} // namespace satin
