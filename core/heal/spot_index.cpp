#include "heal/spot_index.h"

namespace satin::heal {

Point offsetTowards(int direction, int distance)
{
    constexpr int quarter = directionCount / 4;
    // In 4,096ths.
    constexpr std::array sines{0, 1060, 2048, 2896, 3547, 3956, 4096};
    const auto sineOf = [&](int step) {
        const int part = step % (2 * quarter);
        const int length = (sines.at(std::min(part, 2 * quarter - part)) * distance + 2048) / 4096;
        return step % directionCount < 2 * quarter ? length : -length;
    };
    return {sineOf(direction + quarter), sineOf(direction)};
}

bool touchesAny(std::span<const Spot> spots, Point centre, int radius)
{
    return std::ranges::any_of(spots, [&](const Spot& spot) {
        const std::int64_t across = spot.x - centre.x;
        const std::int64_t down = spot.y - centre.y;
        const std::int64_t nearest = spot.radius + radius;
        return across * across + down * down < nearest * nearest;
    });
}

SpotIndex::SpotIndex(std::vector<Spot> spots) : m_spots(std::move(spots))
{
    std::ranges::sort(m_spots);
    for (const Spot& spot : m_spots)
        m_longestReach = std::max(m_longestReach, spot.reach());
}

std::vector<Spot> SpotIndex::touching(Rect rect) const
{
    const Rect wide = rect.grown(m_longestReach);
    std::vector<Spot> found;
    std::copy_if(std::ranges::lower_bound(m_spots, wide.x, {}, &Spot::x),
                 std::ranges::lower_bound(m_spots, wide.right(), {}, &Spot::x), std::back_inserter(found),
                 [rect](const Spot& spot) { return !spot.bounds().intersected(rect).empty(); });
    return found;
}

} // namespace satin::heal
