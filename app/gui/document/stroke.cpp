#include "gui/document/stroke.h"

#include "io/common/memory_check.h"

#include <cmath>

namespace satin::gui {
namespace {

/// The brush dragged along a straight line. Distances are in image pixels.
class Sweep {
public:
    Sweep(Brush brush, PenPoint from, PenPoint to)
        : m_from(from), m_step{to.x - from.x, to.y - from.y, to.pressure - from.pressure},
          m_perLengthSquared(1 / std::max(1e-9, m_step.x * m_step.x + m_step.y * m_step.y)),
          m_radius(brush.diameter / 2.0 + 0.5),
          // Even the hardest brush fades over one pixel, or its edge would be jagged.
          m_perFade(1 / std::max(1.0, m_radius * (100 - brush.hardness) / 100)),
          m_strength(brush.strength / 100.0)
    {
    }

    /// How much ink a point gets, from 0 to 1.
    double coverage(double x, double y) const
    {
        x -= m_from.x;
        y -= m_from.y;
        const double along = std::clamp((x * m_step.x + y * m_step.y) * m_perLengthSquared, 0.0, 1.0);
        x -= along * m_step.x;
        y -= along * m_step.y;
        const double distanceSquared = x * x + y * y;
        if (distanceSquared >= m_radius * m_radius)
            return 0;
        const double depth = std::min(1.0, (m_radius - std::sqrt(distanceSquared)) * m_perFade);
        return depth * depth * (3 - 2 * depth) * m_strength * (m_from.pressure + along * m_step.pressure);
    }

private:
    PenPoint m_from;
    PenPoint m_step;
    double m_perLengthSquared;
    double m_radius;
    double m_perFade;
    double m_strength;
};

} // namespace

void checkMemoryToPaint(Size imageSize)
{
    // Any picture's whole mask, up to what one sweep of the largest brush across a screen can cover.
    constexpr std::int64_t mostPixels = 64'000'000;
    io::checkMemory(imageSize, std::min(imageSize.area(), mostPixels) * Mask::format.bytesPerPixel());
}

Stroke::Stroke(const Mask& mask, Brush brush, std::uint16_t ink, PenPoint start)
    : m_original(mask), m_painted(mask), m_brush(brush), m_ink(ink), m_last(start)
{
    lineTo(start);
}

void Stroke::lineTo(PenPoint point)
{
    const Rect path{
        static_cast<int>(std::min(m_last.x, point.x)), static_cast<int>(std::min(m_last.y, point.y)),
        static_cast<int>(std::abs(point.x - m_last.x)), static_cast<int>(std::abs(point.y - m_last.y))};
    const Rect reach = path.grown(m_brush.diameter / 2 + 3);
    const Tiling& tiling = m_original.tiling();
    tiling.forEach(tiling.covering(reach), [&](std::size_t index, Point tile) {
        paintTile(index, tiling.pixelsOf({tile.x, tile.y, 1, 1}).intersected(reach), point);
    });
    m_last = point;
}

void Stroke::paintTile(std::size_t index, Rect imageRect, PenPoint to)
{
    const Sweep sweep(m_brush, m_last, to);
    const Mask::Tile& original = *m_original.tile(index);
    const auto painted = std::make_shared<Mask::Tile>(*m_painted.tile(index));
    bool changed = false;
    for (int y = imageRect.y; y < imageRect.bottom(); ++y) {
        for (int x = imageRect.x; x < imageRect.right(); ++x) {
            const int at = y % Tiling::side * Tiling::side + x % Tiling::side;
            std::uint16_t& value = (*painted)[at];
            if (value == m_ink)
                continue;
            const auto step = static_cast<int>((m_ink - original[at]) * sweep.coverage(x + 0.5, y + 0.5));
            if (std::abs(step) > std::abs(value - original[at])) {
                value = static_cast<std::uint16_t>(original[at] + step);
                changed = true;
            }
        }
    }
    if (changed)
        m_painted.setTile(index, painted);
}

} // namespace satin::gui
