#include "gui/canvas/view_transform.h"

#include <array>
#include <cmath>

namespace satin::gui {
namespace {

double keptBetweenEdges(double origin, double imageLength, int viewLength)
{
    const double spare = viewLength - imageLength;
    return spare >= 0 ? spare / 2 : std::clamp(origin, spare, 0.0);
}

QPointF middleOf(QSize size)
{
    return {size.width() / 2.0, size.height() / 2.0};
}

} // namespace

ViewTransform::ViewTransform(Size imageSize, QSize viewSize) : m_imageSize(imageSize), m_viewSize(viewSize)
{
    m_zoom = fittingZoom();
    *this = keptInSight();
}

ViewTransform ViewTransform::resized(QSize viewSize) const
{
    if (m_fitted)
        return {m_imageSize, viewSize};
    ViewTransform next = *this;
    next.m_viewSize = viewSize;
    return next.panned(middleOf(viewSize) - middleOf(m_viewSize));
}

ViewTransform ViewTransform::zoomed(double zoom, QPointF devicePoint) const
{
    const double fitting = fittingZoom();
    ViewTransform next = *this;
    next.m_zoom = std::clamp(zoom, std::min(fitting, 1.0), largestZoom);
    next.m_origin = devicePoint - (devicePoint - m_origin) * (next.m_zoom / m_zoom);
    next.m_fitted = next.m_zoom == fitting;
    return next.keptInSight();
}

ViewTransform ViewTransform::panned(QPointF deviceOffset) const
{
    ViewTransform next = *this;
    next.m_origin += deviceOffset;
    return next.keptInSight();
}

double ViewTransform::nextZoom(bool larger) const
{
    constexpr std::array stops{1 / 128.0, 1 / 64.0, 1 / 32.0, 1 / 16.0, 0.125,      0.25, 1 / 3.0,
                               0.5,       2 / 3.0,  1.0,      1.5,      2.0,        3.0,  4.0,
                               6.0,       8.0,      16.0,     32.0,     largestZoom};
    // A stop that is hardly different would feel like a key that does nothing.
    constexpr double noticeable = 1.05;
    if (larger)
        return *std::upper_bound(stops.begin(), stops.end() - 1, m_zoom * noticeable);
    return *(std::lower_bound(stops.begin() + 1, stops.end(), m_zoom / noticeable) - 1);
}

Point ViewTransform::nearestPixel(QPointF devicePoint) const
{
    const QPointF imagePoint = toImage(devicePoint);
    return {static_cast<int>(std::clamp(imagePoint.x(), 0.0, m_imageSize.width - 1.0)),
            static_cast<int>(std::clamp(imagePoint.y(), 0.0, m_imageSize.height - 1.0))};
}

QRect ViewTransform::toDevice(Rect imageRect) const
{
    const auto firstPixelFrom = [this](int x, int y) {
        const QPointF edge = toDevice(QPointF(x, y));
        return QPoint(static_cast<int>(std::ceil(edge.x() - 0.5)),
                      static_cast<int>(std::ceil(edge.y() - 0.5)));
    };
    const QPoint first = firstPixelFrom(imageRect.x, imageRect.y);
    QPoint end = firstPixelFrom(imageRect.right(), imageRect.bottom());
    // An image that is a thin strip still gets a row or a column.
    if (imageRect.width == m_imageSize.width)
        end.setX(std::max(end.x(), first.x() + 1));
    if (imageRect.height == m_imageSize.height)
        end.setY(std::max(end.y(), first.y() + 1));
    const Rect inside = Rect{first.x(), first.y(), end.x() - first.x(), end.y() - first.y()}.intersected(
        {0, 0, m_viewSize.width(), m_viewSize.height()});
    return {inside.x, inside.y, inside.width, inside.height};
}

Rect ViewTransform::visibleRect() const
{
    const Point first = nearestPixel({0, 0});
    const Point last = nearestPixel(QPointF(m_viewSize.width(), m_viewSize.height()) - QPointF(0.01, 0.01));
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

int ViewTransform::mip() const
{
    return std::max(0, static_cast<int>(std::floor(-std::log2(m_zoom))));
}

double ViewTransform::fittingZoom() const
{
    const auto along = [](int viewLength, int imageLength) {
        constexpr int margins = 24;
        return std::max(1.0, static_cast<double>(viewLength - margins)) / imageLength;
    };
    return std::min({along(m_viewSize.width(), m_imageSize.width),
                     along(m_viewSize.height(), m_imageSize.height), largestZoom});
}

ViewTransform ViewTransform::keptInSight() const
{
    ViewTransform next = *this;
    next.m_origin = {keptBetweenEdges(m_origin.x(), m_imageSize.width * m_zoom, m_viewSize.width()),
                     keptBetweenEdges(m_origin.y(), m_imageSize.height * m_zoom, m_viewSize.height())};
    return next;
}

} // namespace satin::gui
