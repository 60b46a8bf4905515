#pragma once

// Where spots lie beside one another. Any thread may call.

#include "heal/heal.h"

#include <span>

namespace satin::heal {

/// In a spot's reaches from its centre: how far its rim may make way for other spots, and its source lie.
inline constexpr int furthestRim = 3;
inline constexpr int furthestSource = 4;

inline Rect rimBoundsOf(const Spot& spot)
{
    return spot.bounds().grown((furthestRim - 1) * spot.reach() + spot.reach() / 8);
}

inline constexpr int directionCount = 24;
/// The nearest pixel at this distance. It is the same on every machine.
Point offsetTowards(int direction, int distance);

/// Whether a circle touches what any of the spots replaces wholly.
bool touchesAny(std::span<const Spot> spots, Point centre, int radius);

class SpotIndex {
public:
    explicit SpotIndex(std::vector<Spot> spots);

    /// Those whose bounds touch the rectangle, sorted.
    std::vector<Spot> touching(Rect rect) const;

private:
    /// Sorted, and so from left to right.
    std::vector<Spot> m_spots;
    int m_longestReach = 0;
};

} // namespace satin::heal
