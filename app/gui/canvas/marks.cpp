#include "gui/canvas/marks.h"

#include <QPainterPath>

namespace satin::gui {
namespace {

constexpr QColor ink(245, 245, 245);
constexpr QColor backing(20, 20, 20, 200);

} // namespace

void drawLabel(QPainter& painter, const QString& text, QPointF anchor, Qt::Alignment alignment)
{
    const QSizeF size = painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(20, 8);
    if (alignment.testFlag(Qt::AlignRight))
        anchor.rx() -= size.width();
    if (alignment.testFlag(Qt::AlignHCenter))
        anchor.rx() -= size.width() / 2;
    if (alignment.testFlag(Qt::AlignBottom))
        anchor.ry() -= size.height();
    const QRectF pill(anchor.toPoint(), size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(backing);
    painter.drawRoundedRect(pill, size.height() / 2, size.height() / 2);
    painter.setPen(ink);
    painter.drawText(pill, Qt::AlignCenter, text);
}

void drawSwatches(QPainter& painter, const QList<std::pair<QRgb, QString>>& swatches, QPointF anchor)
{
    const QSizeF size(painter.fontMetrics().horizontalAdvance(QStringLiteral("+6")) + 16,
                      painter.fontMetrics().height() + 4);
    const double width = size.width() * static_cast<double>(swatches.size());
    QRectF patch(QPointF(anchor.x() - width / 2, anchor.y() - size.height() - 2).toPoint(), size);
    painter.fillRect(QRectF(patch.topLeft(), QSizeF(width, size.height())).adjusted(-2, -2, 2, 2),
                     QColor(backing.rgb()));
    for (const auto& [colour, word] : swatches) {
        painter.fillRect(patch, QColor(colour));
        painter.setPen(qGray(colour) > 125 ? QColor(backing.rgb()) : ink);
        painter.drawText(patch, Qt::AlignCenter, word);
        patch.translate(size.width(), 0);
    }
}

void drawSplit(QPainter& painter, double x, const QRectF& area)
{
    painter.fillRect(QRectF(x - 2, area.top(), 4, area.height()), QColor(0, 0, 0, 70));
    painter.fillRect(QRectF(x - 1, area.top(), 2, area.height()), ink);

    const QPointF centre(x, area.center().y());
    painter.setPen(QPen(ink, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(QColor(backing.rgb()));
    painter.drawEllipse(centre, 15, 15);
    for (const double side : {-1.0, 1.0})
        painter.drawPolyline(QPolygonF({{4 * side, -4}, {8 * side, 0}, {4 * side, 4}}).translated(centre));
}

void drawOutline(QPainter& painter, const QPainterPath& path, Qt::PenStyle style)
{
    painter.strokePath(path, QPen(QColor(0, 0, 0, style == Qt::SolidLine ? 110 : 50), 3.5));
    painter.strokePath(path, QPen(ink, style == Qt::SolidLine ? 1.75 : 1.25, style));
}

} // namespace satin::gui
