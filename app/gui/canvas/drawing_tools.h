#pragma once

#include "gui/canvas/view_transform.h"
#include "gui/document/document.h"
#include "gui/document/stroke.h"

#include <QCoreApplication>

class QPainter;

namespace satin::gui {

enum class Tool {
    Hand,
    Rectangle,
    Line,
    Brush,
    Eraser,
    ColourRange,
    LinearGradient,
    RadialGradient,
    Feather,
    Point,
    WhitePoint,
    Heal
};

constexpr bool paintsMask(Tool tool)
{
    return tool == Tool::Brush || tool == Tool::Eraser;
}

/// Whether a click or a drag with it makes a whole mask.
constexpr bool shapesMask(Tool tool)
{
    return tool == Tool::ColourRange || tool == Tool::LinearGradient || tool == Tool::RadialGradient;
}

/// How far from its centre a face is outlined, and can be clicked, in its own size.
inline constexpr double faceReach = 1.8;

/// Turns a drag on the picture into a rectangle, a line, a stroke or spots in the document, and draws their
/// marks. Points are in device pixels.
class DrawingTools {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::DrawingTools)

public:
    DrawingTools(Document& document, const ViewTransform& view) : m_document(document), m_view(view) {}

    const Brush& brush() const { return m_brush; }
    void setBrush(const Brush& brush) { m_brush = brush; }

    void setSpotRadius(int radius) { m_spotRadius = radius; }
    /// The one that can be adjusted, if any.
    void setGradient(std::optional<Line> line) { m_gradient = line; }

    /// Whether a stroke would show: the layer in hand is visible.
    bool canPaint() const;
    bool isDragging() const { return m_tool != Tool::Hand; }
    void begin(Tool tool, QPointF devicePoint, double pressure);
    void moveTo(QPointF devicePoint, double pressure);
    void finish();
    /// Ends a drag and keeps no rectangle from it.
    void abandon();

    /// `scale` is the screen's, in device pixels to each of the painter's.
    void drawMarks(QPainter& painter, double scale, Tool inHand) const;
    void drawBrush(QPainter& painter, double scale, Tool inHand, QPointF devicePoint) const;

private:
    void paintTo(QPointF devicePoint, double pressure);
    void beginHealing();
    void healTo(Point pixel);
    void drawCircle(QPainter& painter, double scale, Point centre, double radius, Qt::PenStyle style) const;
    Rect draggedRect() const;
    void drawRect(QPainter& painter, double scale, Rect rect, const QString& label, Qt::PenStyle style) const;
    void drawLine(QPainter& painter, double scale, Line line) const;

    Document& m_document;
    const ViewTransform& m_view;
    Brush m_brush;
    /// The tool that is being dragged.
    Tool m_tool = Tool::Hand;
    Line m_drag;
    std::optional<Stroke> m_stroke;
    std::size_t m_strokeLayer = 0;
    int m_spotRadius = Spot().radius;
    /// The centre of the last spot, while a drag places them.
    std::optional<Point> m_lastSpot;
    std::optional<Line> m_gradient;
};

} // namespace satin::gui
