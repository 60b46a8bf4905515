#include "gui/masking/colour_match.h"

#include "base/parallel.h"

#include <cmath>
#include <utility>

namespace satin::gui {

ColourMatch::ColourMatch(const View& pixels, Point point, int range)
    : m_pixels(pixels), m_point(point), m_range(static_cast<float>(range))
{
    const Rect around = Rect{point.x, point.y, 1, 1}.grown(2).intersected(pixels.bounds());
    const auto count = static_cast<float>(around.area() * pixels.format.unitsPerLevel());
    for (int y = around.y; y < around.bottom(); ++y) {
        for (int x = around.x; x < around.right(); ++x) {
            for (int channel = 0; channel < 3; ++channel)
                m_colour[channel] +=
                    static_cast<float>(pixels.sample({x, y}, channel % pixels.format.colourCount())) / count;
        }
    }
}

void ColourMatch::matchRow(Point first, std::span<float> shares) const
{
    // The sums of three rows, from the column before the first to that after the last.
    std::vector<std::array<int, 3>> columns(shares.size() + 2);
    withSampleType(m_pixels.format.depth, [&]<typename Sample>(Sample) {
        const int channels = m_pixels.format.channelCount();
        const int step = m_pixels.format.colourCount() == 1 ? 0 : 1;
        for (int y = first.y - 1; y <= first.y + 1; ++y) {
            const Sample* row = m_pixels.row<Sample>(std::clamp(y, 0, m_pixels.size.height - 1));
            int x = first.x - 1;
            for (std::array<int, 3>& sums : columns) {
                const Sample* pixel = row + std::clamp(x++, 0, m_pixels.size.width - 1) * channels;
                for (int channel = 0; channel < 3; ++channel)
                    sums[channel] += pixel[channel * step];
            }
        }
    });

    const float perLevel = 1 / static_cast<float>(9 * m_pixels.format.unitsPerLevel());
    for (std::size_t x = 0; x < shares.size(); ++x) {
        const auto offset = [&](int channel) {
            const int sum = columns[x][channel] + columns[x + 1][channel] + columns[x + 2][channel];
            return static_cast<float>(sum) * perLevel - m_colour[channel];
        };
        // Brightness counts half, since light and shade change it on one surface.
        const float brightness = (offset(0) + 2 * offset(1) + offset(2)) / 8;
        const float redness = offset(0) - offset(1);
        const float yellowness = (offset(0) + offset(1)) / 2 - offset(2);
        const float distance =
            std::sqrt(brightness * brightness + redness * redness + yellowness * yellowness);
        shares[x] = smoothStep(2 - 2 * distance / m_range);
    }
}

std::vector<float> ColourMatch::joinedMatches(Rect area) const
{
    const auto indexOf = [area](Point point) {
        return static_cast<std::size_t>(point.y - area.y) * area.width + (point.x - area.x);
    };
    std::vector<float> unreached(area.area());
    parallelRows(area.y, area.bottom(), area.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            matchRow({area.x, y}, std::span(&unreached[indexOf({area.x, y})], area.width));
    });

    // A pixel that matches by half or less gets its share, but leads no further.
    std::vector<float> joined(unreached.size());
    std::vector<Point> front;
    const auto reach = [&](Point point) {
        if (!area.contains({point.x, point.y, 1, 1}) || unreached[indexOf(point)] == 0)
            return;
        joined[indexOf(point)] = std::exchange(unreached[indexOf(point)], 0);
        if (joined[indexOf(point)] > 0.5F)
            front.push_back(point);
    };
    reach(m_point);
    while (!front.empty()) {
        const auto [x, y] = front.back();
        front.pop_back();
        for (const Point next : {Point{x, y - 1}, {x, y + 1}, {x - 1, y}, {x + 1, y}})
            reach(next);
    }
    return joined;
}

} // namespace satin::gui
