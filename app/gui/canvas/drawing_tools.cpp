#include "gui/canvas/drawing_tools.h"

#include "gui/canvas/marks.h"
#include "gui/document/jobs.h"
#include "gui/document/layers.h"
#include "gui/document/named_marks.h"
#include "gui/document/spots.h"

#include <QPainterPath>

namespace satin::gui {

bool DrawingTools::canPaint() const
{
    return m_document.layerInHand().visible;
}

void DrawingTools::begin(Tool tool, QPointF devicePoint, double pressure)
{
    if (paintsMask(tool))
        checkMemoryToPaint(m_document.photo()->image().size());
    m_tool = tool;
    m_drag.from = m_view.nearestPixel(devicePoint);
    if (paintsMask(tool)) {
        // A first stroke starts from the opposite of its ink, or it would change nothing.
        const std::uint16_t ink = tool == Tool::Brush ? Mask::white : Mask::black;
        const Mask blank(m_document.photo()->image().size(), Mask::white - ink);
        const QPointF start = m_view.toImage(devicePoint);
        m_stroke.emplace(m_document.mask().exists() ? m_document.mask() : blank, m_brush, ink,
                         PenPoint{start.x(), start.y(), pressure}, m_document.photo()->image().view());
        m_strokeLayer = m_document.selection().value_or(0);
        m_document.setGestureActive(true);
        paintTo(devicePoint, pressure);
    } else if (tool == Tool::Heal) {
        beginHealing();
    } else {
        moveTo(devicePoint, pressure);
    }
}

void DrawingTools::moveTo(QPointF devicePoint, double pressure)
{
    m_drag.to = m_view.nearestPixel(devicePoint);
    if (m_stroke) {
        // A key may select another layer, or undo, while the button is down. Going on would replace that
        // mask.
        if (m_document.selection() == m_strokeLayer && m_document.mask() == m_stroke->mask())
            paintTo(devicePoint, pressure);
        else
            abandon();
    } else if (m_lastSpot) {
        healTo(m_drag.to);
    } else if (m_tool == Tool::Line) {
        m_document.setLine(m_drag.from == m_drag.to ? std::nullopt : std::optional(m_drag));
    }
}

void DrawingTools::finish()
{
    // A plain click takes the rectangle away.
    if (m_tool == Tool::Rectangle)
        m_document.setRegion(m_drag.from == m_drag.to ? std::nullopt : std::optional(draggedRect()));
    abandon();
}

void DrawingTools::abandon()
{
    if (m_stroke || m_lastSpot)
        m_document.setGestureActive(false);
    m_stroke.reset();
    m_lastSpot.reset();
    m_tool = Tool::Hand;
}

void DrawingTools::beginHealing()
{
    if (const std::optional<Spot> healed = spotAt(m_document.edit(), m_drag.from)) {
        Edit edit = m_document.edit();
        removeSpot(edit, *healed);
        return m_document.setEdit(edit, tr("Bring Spot Back"));
    }
    m_document.setGestureActive(true);
    healTo(m_drag.from);
}

/// Spots a radius apart leave no gap between them.
void DrawingTools::healTo(Point pixel)
{
    const Point from = m_lastSpot.value_or(pixel);
    const double length = std::hypot(pixel.x - from.x, pixel.y - from.y);
    const int count = m_lastSpot ? static_cast<int>(length / m_spotRadius) : 1;
    if (count == 0)
        return;
    m_lastSpot = from;
    Edit edit = editToAddTo(m_document);
    const std::size_t layer = ensureHeal(edit, m_document.selection());
    for (int step = 1; step <= count; ++step) {
        const double share = length > 0 ? step * m_spotRadius / length : 0;
        const Point centre =
            from + Point{qRound(share * (pixel.x - from.x)), qRound(share * (pixel.y - from.y))};
        addSpot(edit.layers[layer], {centre.x, centre.y, m_spotRadius});
        m_lastSpot = centre;
    }
    // In a portrait, the mask tools go on working on the skin.
    const bool isTuckedAway =
        edit.layers.size() == m_document.edit().layers.size() && belongsToJob(edit, layer);
    m_document.setEdit(edit, isTuckedAway ? m_document.selection().value_or(layer) : layer, tr("Heal"));
}

void DrawingTools::drawCircle(QPainter& painter, double scale, Point centre, double radius,
                              Qt::PenStyle style) const
{
    if (m_view.visibleRect().grown(static_cast<int>(radius) + 1).contains({centre.x, centre.y, 1, 1})) {
        const double shown = radius * m_view.zoom() / scale;
        QPainterPath rim;
        rim.addEllipse(m_view.toDevice(QPointF(centre.x + 0.5, centre.y + 0.5)) / scale, shown, shown);
        drawOutline(painter, rim, style);
    }
}

void DrawingTools::drawMarks(QPainter& painter, double scale, Tool inHand) const
{
    for (const Spot& spot : inHand == Tool::Heal ? healedSpotsOf(m_document.edit()) : std::vector<Spot>())
        drawCircle(painter, scale, spot.centre(), spot.radius + 0.5, Qt::SolidLine);
    if (const std::optional<PlacedFace> face = m_document.chosenFace())
        drawCircle(painter, scale, face->centre, faceReach * face->scale.size, Qt::DashLine);
    const Probe& probe = m_document.probe();
    const Mark* measured = measuredMark(m_document);
    for (const Mark& mark : m_document.edit().marks) {
        if (fitsPhoto(mark, m_document))
            drawRect(painter, scale, mark.rect, toQt(mark.name),
                     &mark == measured || mark.isPoint() ? Qt::SolidLine : Qt::DashLine);
    }
    if (const auto region = m_tool == Tool::Rectangle ? std::optional(draggedRect())
                            : measured                ? std::nullopt
                                                      : probe.statistics.region)
        drawRect(painter, scale, *region, QStringLiteral("%1 × %2").arg(region->width).arg(region->height),
                 Qt::SolidLine);
    if (probe.line)
        drawLine(painter, scale, *probe.line);
    if (!m_gradient)
        return;
    const auto [from, to] = *m_gradient;
    drawLine(painter, scale, *m_gradient);
    if (inHand == Tool::RadialGradient)
        drawCircle(painter, scale, from, std::hypot(to.x - from.x, to.y - from.y), Qt::DotLine);
}

void DrawingTools::drawRect(QPainter& painter, double scale, Rect rect, const QString& label,
                            Qt::PenStyle style) const
{
    // The painter's coordinates end near 32,767, which a zoomed-in rectangle passes.
    const QRectF nearView = QRectF(QPointF(), m_view.viewSize() / scale).adjusted(-64, -64, 64, 64);
    QRectF outline = QRectF(m_view.toDevice(QPointF(rect.x, rect.y)) / scale,
                            m_view.toDevice(QPointF(rect.right(), rect.bottom())) / scale) &
                     nearView;
    if (outline.isEmpty())
        return;
    QPainterPath path;
    if (rect.area() == 1) {
        constexpr double ring = 5;
        outline.adjust(-ring, -ring, ring, ring);
        path.addEllipse(outline);
    } else {
        path.addRect(outline);
    }
    drawOutline(painter, path, style);
    constexpr int widestLabel = 160;
    drawLabel(painter, painter.fontMetrics().elidedText(label, Qt::ElideRight, widestLabel),
              outline.bottomLeft() + QPointF(0, 6), Qt::AlignLeft);
}

void DrawingTools::drawLine(QPainter& painter, double scale, Line line) const
{
    const auto place = [&](Point pixel) {
        return m_view.toDevice(QPointF(pixel.x + 0.5, pixel.y + 0.5)) / scale;
    };
    QPainterPath path(place(line.from));
    path.lineTo(place(line.to));
    // The larger ring is where it starts.
    path.addEllipse(place(line.from), 5, 5);
    path.addEllipse(place(line.to), 2, 2);
    drawOutline(painter, path);
}

void DrawingTools::drawBrush(QPainter& painter, double scale, Tool inHand, QPointF devicePoint) const
{
    if (inHand == Tool::Heal)
        return drawCircle(painter, scale, m_view.nearestPixel(devicePoint), m_spotRadius + 0.5, Qt::DotLine);
    const auto ring = [&](double share, Qt::PenStyle style) {
        const double radius = m_brush.diameter / 2.0 * share * m_view.zoom() / scale;
        QPainterPath path;
        path.addEllipse(devicePoint / scale, radius, radius);
        drawOutline(painter, path, style);
    };
    ring(1, Qt::SolidLine);
    if (m_brush.hardness > 0 && m_brush.hardness < 100)
        ring(m_brush.hardness / 100.0, Qt::DotLine);
}

void DrawingTools::paintTo(QPointF devicePoint, double pressure)
{
    if (!m_stroke)
        return;
    const QPointF point = m_view.toImage(devicePoint);
    m_stroke->lineTo({point.x(), point.y(), pressure});
    m_document.refineMask(m_stroke->mask(), m_tool == Tool::Brush ? tr("Brush Stroke") : tr("Eraser Stroke"));
}

Rect DrawingTools::draggedRect() const
{
    const auto [from, to] = m_drag;
    return {std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x) + 1,
            std::abs(to.y - from.y) + 1};
}

} // namespace satin::gui
