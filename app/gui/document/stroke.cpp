#include "gui/document/stroke.h"

#include "gui/masking/colour_match.h"
#include "image/memory_check.h"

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
    checkMemory(imageSize, std::min(imageSize.area(), mostPixels) * Mask::format.bytesPerPixel());
}

Stroke::Stroke(const Mask& mask, Brush brush, std::uint16_t ink, PenPoint start, const View& pixels)
    : m_original(mask), m_painted(mask), m_brush(brush), m_ink(ink), m_last(start), m_pixels(pixels)
{
    lineTo(start);
}

void Stroke::lineTo(PenPoint point)
{
    // The colour to match is taken again each time the brush has moved by its radius.
    const PenPoint from = m_last;
    const double length = std::hypot(point.x - from.x, point.y - from.y);
    const int steps = m_brush.stopsAtEdges ? static_cast<int>(length / (m_brush.diameter / 2.0 + 1)) + 1 : 1;
    for (int step = 1; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        sweepTo({std::lerp(from.x, point.x, share), std::lerp(from.y, point.y, share),
                 std::lerp(from.pressure, point.pressure, share)});
    }
}

void Stroke::sweepTo(PenPoint point)
{
    const Rect path{
        static_cast<int>(std::min(m_last.x, point.x)), static_cast<int>(std::min(m_last.y, point.y)),
        static_cast<int>(std::abs(point.x - m_last.x)), static_cast<int>(std::abs(point.y - m_last.y))};
    const Tiling& tiling = m_original.tiling();
    m_reach = path.grown(m_brush.diameter / 2 + 3).intersected(Rect::of(tiling.imageSize()));
    if (m_brush.stopsAtEdges && !m_reach.empty()) {
        constexpr int edgeLevels = 24;
        const Point centre{std::clamp(static_cast<int>(point.x), m_reach.x, m_reach.right() - 1),
                           std::clamp(static_cast<int>(point.y), m_reach.y, m_reach.bottom() - 1)};
        m_matches = ColourMatch(m_pixels, centre, edgeLevels).joinedMatches(m_reach);
    }
    tiling.forEach(tiling.covering(m_reach), [&](std::size_t index, Point tile) {
        paintTile(index, tiling.pixelsOf({tile.x, tile.y, 1, 1}).intersected(m_reach), point);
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
            const float match =
                m_matches.empty() ? 1 : m_matches[(y - m_reach.y) * m_reach.width + x - m_reach.x];
            const auto step =
                static_cast<int>((m_ink - original[at]) * double{match} * sweep.coverage(x + 0.5, y + 0.5));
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
