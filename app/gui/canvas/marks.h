#pragma once

// What is painted over the picture, in the widget's own coordinates. These colours do not follow the theme:
// they have to be seen on any photograph.

#include <QPainter>

namespace satin::gui {

/// A word on a dark pill, placed so that its side or corner named by `alignment` is at `anchor`.
void drawLabel(QPainter& painter, const QString& text, QPointF anchor, Qt::Alignment alignment);

/// A row of coloured patches with a word on each, centred above `anchor`.
void drawSwatches(QPainter& painter, const QList<std::pair<QRgb, QString>>& swatches, QPointF anchor);

/// The split's line and its handle, from the top to the bottom of `area`.
void drawSplit(QPainter& painter, double x, const QRectF& area);

/// A light line with a dark edge.
void drawOutline(QPainter& painter, const QPainterPath& path, Qt::PenStyle style = Qt::SolidLine);

} // namespace satin::gui
