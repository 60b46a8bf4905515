#include "heal/heal_plan.h"

#include "base/rounding.h"
#include "heal/spot_index.h"

namespace satin::heal {
namespace {

using namespace kernels;
static_assert(RIM_POINTS == directionCount);

/// Each point moves outwards until neither it nor its twin at the source lies in another spot. So the spots
/// of a stroke take their tone from beside it.
void addRim(std::vector<int>& table, const Spot& spot, const SpotIndex& index, Point origin)
{
    const Point offset{spot.dx.value(), spot.dy.value()};
    const Rect around = rimBoundsOf(spot);
    const std::vector<Spot> near = index.touching(around);
    const std::vector<Spot> nearSource = index.touching(around.movedBy(offset));
    const int clearance = rimStepOf(spot.reach());
    for (int direction = 0; direction < directionCount; ++direction) {
        Point found{NO_RIM_POINT, NO_RIM_POINT};
        for (int distance = spot.reach(); distance <= furthestRim * spot.reach();
             distance += spot.reach() / 3) {
            const Point place = spot.centre() + offsetTowards(direction, distance);
            if (!touchesAny(near, place, clearance) && !touchesAny(nearSource, place + offset, clearance)) {
                found = place - origin;
                break;
            }
        }
        table.insert(table.end(), {found.x, found.y});
    }
}

} // namespace

Plan::Plan(const Heal& step, Rect rect, Point origin)
{
    const SpotIndex index(step.healedSpots());
    const Rect pictureRect = rect.movedBy(origin);
    const int across = piecesOf(rect.width, SPOT_CELL);
    // Each has a cell, and the number of a spot in it.
    std::vector<std::pair<int, int>> entries;
    for (const Spot& spot : index.touching(pictureRect)) {
        table.insert(table.end(), {spot.x - origin.x, spot.y - origin.y, spot.radius, spot.reach(),
                                   spot.dx.value(), spot.dy.value()});
        addRim(table, spot, index, origin);
        const Rect part = spot.bounds().intersected(pictureRect).relativeTo(pictureRect.origin());
        for (int row = part.y / SPOT_CELL; row < piecesOf(part.bottom(), SPOT_CELL); ++row) {
            for (int column = part.x / SPOT_CELL; column < piecesOf(part.right(), SPOT_CELL); ++column)
                entries.emplace_back(row * across + column, spotCount);
        }
        ++spotCount;
    }
    std::ranges::sort(entries);

    cells = {rect.x, rect.y, across, static_cast<int>(table.size())};
    const int cellCount = across * piecesOf(rect.height, SPOT_CELL);
    for (int cell = 0, entry = 0; cell <= cellCount; ++cell) {
        while (entry < std::ssize(entries) && entries[entry].first < cell)
            ++entry;
        table.push_back(cells.first + cellCount + 1 + entry);
    }
    for (const auto& [cell, spot] : entries)
        table.push_back(spot);
}

} // namespace satin::heal
