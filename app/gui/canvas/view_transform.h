#pragma once

#include "image/geometry.h"

#include <QPointF>
#include <QRect>

namespace satin::gui {

/// Where an image lies in a view. The view counts in device pixels, so that 100% is one image pixel to each
/// screen pixel at any screen scale. Every operation gives a transform that keeps the image in sight.
class ViewTransform {
public:
    static constexpr double largestZoom = 64;

    ViewTransform() = default;
    /// Fitted.
    ViewTransform(Size imageSize, QSize viewSize);

    /// Device pixels per image pixel.
    double zoom() const { return m_zoom; }
    bool isFitted() const { return m_fitted; }
    Size imageSize() const { return m_imageSize; }
    QSize viewSize() const { return m_viewSize; }

    ViewTransform fitted() const { return {m_imageSize, m_viewSize}; }
    /// Keeps the fit, or else the zoom and what is in the middle.
    ViewTransform resized(QSize viewSize) const;
    /// Keeps what is under `devicePoint` there, as far as the image's borders allow.
    ViewTransform zoomed(double zoom, QPointF devicePoint) const;
    ViewTransform panned(QPointF deviceOffset) const;

    /// The next round zoom above or below this one.
    double nextZoom(bool larger) const;

    QPointF toImage(QPointF devicePoint) const { return (devicePoint - origin()) / m_zoom; }
    QPointF toDevice(QPointF imagePoint) const { return imagePoint * m_zoom + origin(); }
    /// The pixel under `devicePoint`, or the nearest one.
    Point nearestPixel(QPointF devicePoint) const;

    /// The view's pixels whose centres show `imageRect`. Rectangles that meet in the image meet here.
    QRect toDevice(Rect imageRect) const;
    QRect pictureRect() const { return toDevice(Rect::of(m_imageSize)); }
    Rect visibleRect() const;

    /// The smallest mip of a pyramid that still has a pixel for each of the view's.
    int mip() const;

private:
    /// On whole device pixels, so that at 100% nothing is interpolated.
    QPointF origin() const { return m_origin.toPoint(); }
    double fittingZoom() const;
    ViewTransform keptInSight() const;

    Size m_imageSize{1, 1};
    QSize m_viewSize;
    double m_zoom = 1;
    QPointF m_origin;
    bool m_fitted = true;
};

} // namespace satin::gui
