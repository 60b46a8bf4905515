#include "gui/canvas/canvas.h"

#include "gui/canvas/captions.h"
#include "gui/preview/preview.h"
#include "gui/widgets/theme.h"
#include "skin/face_layers.h"

#include <QGesture>
#include <QPaintEvent>
#include <QPainter>
#include <QPointingDevice>

#include <cmath>

namespace satin::gui {

Canvas::Canvas(Document& document, Preview& preview) : m_document(document), m_preview(preview)
{
    setAccessibleName(tr("Picture"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setTabletTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(520, 160);
    grabGesture(Qt::PinchGesture);

    connect(&document, &Document::sourceChanged, this, &Canvas::showPhoto);
    connect(&document, &Document::probeChanged, this, [this] {
        if (std::exchange(m_weights, m_document.probe().statistics.weights) !=
            m_document.probe().statistics.weights)
            updateZones();
        update();
    });
    connect(&document, &Document::editChanged, this, [this] {
        if (std::exchange(m_marks, m_document.edit().marks) != m_document.edit().marks)
            update();
        if (std::exchange(m_development, m_document.edit().development) != m_document.edit().development)
            redraw();
    });
    connect(&document, &Document::selectedLayerChanged, this, [this] {
        updateCursor();
        if (std::exchange(m_chosenFace, m_document.chosenFace()) != m_document.chosenFace() ||
            m_tool == Tool::Heal)
            update();
        // A stroke's own tiles come back from the preview, so the whole overlay need not be drawn for each
        // dab.
        if (m_look.showsMask() && !m_tools.isDragging())
            redraw();
    });
    connect(&preview, &Preview::pixelsChanged, this, &Canvas::redrawPixels);
}

void Canvas::fit()
{
    if (m_document.photo())
        setView(m_view.fitted());
}

void Canvas::zoomTo(double zoom)
{
    setView(m_view.zoomed(zoom, m_pointer.value_or(QRectF(QPointF(), deviceSize()).center())));
}

void Canvas::setLook(const Look& look)
{
    const Look last = std::exchange(m_look, look);
    if (last == look)
        return;
    if (last.zones != look.zones)
        updateZones();
    updateCursor();
    redraw();
}

void Canvas::setMonitorProfile(const std::string& profile)
{
    if (std::exchange(m_monitorProfile, profile) == profile)
        return;
    m_display = DisplayProfile(m_shownProfile, profile);
    redraw();
}

void Canvas::setTool(Tool tool)
{
    m_tool = tool;
    updateCursor();
    update();
    emit toolChanged(tool);
}

void Canvas::setHandHeld(bool held)
{
    if (std::exchange(m_handHeld, held) == held)
        return;
    updateCursor();
    update();
}

void Canvas::setBrush(const Brush& brush)
{
    m_tools.setBrush(brush);
    update();
}

void Canvas::setSpotRadius(int radius)
{
    m_tools.setSpotRadius(radius);
    update();
}

void Canvas::setGradient(std::optional<Line> line)
{
    m_tools.setGradient(line);
    update();
}

std::optional<Point> Canvas::pointedPixel() const
{
    if (!m_pointer || !m_document.photo() || !QRectF(m_view.pictureRect()).contains(*m_pointer))
        return {};
    return m_view.nearestPixel(*m_pointer);
}

void Canvas::showPhoto()
{
    m_tools.abandon();
    m_drag = Drag::None;
    if (!m_document.photo())
        return;
    if (const std::string& profile = m_document.photo()->metadata.profile;
        std::exchange(m_shownProfile, profile) != profile)
        m_display = DisplayProfile(profile, m_monitorProfile);
    updateZones();
    // The frames of one series are compared at one place.
    const Size size = m_document.photo()->image().size();
    setView(size == m_view.imageSize() ? m_view.resized(deviceSize()) : ViewTransform(size, deviceSize()));
}

void Canvas::updateZones()
{
    m_light.reset();
    if (!m_look.zones || !m_document.photo())
        return;
    const Photo& photo = *m_document.photo();
    m_light = LinearLight::of(photo.metadata.profile, photo.image().format(), m_weights);
    // A profile that cannot be applied is shown as sRGB.
    if (!m_light)
        m_light = LinearLight::of({}, photo.image().format(), m_weights);
    redraw();
}

void Canvas::setView(const ViewTransform& view)
{
    m_view = view;
    m_preview.setViewport({view.visibleRect(), view.mip()});
    redraw();
    updateCursor();
    emit viewChanged();
    emit pointerMoved();
}

void Canvas::redraw()
{
    m_stale = QRect(QPoint(), deviceSize());
    update();
}

void Canvas::redrawPixels(const QRect& imageRect)
{
    // Interpolation carries a change a little beyond its own pixels.
    const QRect changed = m_view.toDevice(toRect(imageRect));
    if (changed.isEmpty())
        return;
    const QRect deviceRect = changed.adjusted(-2, -2, 2, 2);
    m_stale += deviceRect;
    const double scale = devicePixelRatio();
    update(QRectF(QPointF(deviceRect.topLeft()) / scale, QSizeF(deviceRect.size()) / scale).toAlignedRect());
}

QSize Canvas::deviceSize() const
{
    // One more at a fractional scale, where rounding decides how many device pixels a widget covers.
    const double scale = devicePixelRatio();
    const int spare = scale == std::floor(scale) ? 0 : 1;
    return size() * scale + QSize(spare, spare);
}

Scene Canvas::scene() const
{
    return {m_document,
            m_preview.result().get(),
            m_view,
            m_look,
            themeColours().surround.rgb(),
            m_display,
            m_look.showsZones() && m_light ? &*m_light : nullptr};
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!m_document.photo()) {
        painter.fillRect(rect(), themeColours().surround);
        return;
    }
    // No event tells of a move to a screen with another scale, so it is noticed here.
    if (m_view.viewSize() != deviceSize())
        setView(m_view.resized(deviceSize()));
    if (m_frame.size() != deviceSize())
        m_frame = QImage(deviceSize(), QImage::Format_RGB32);
    if (m_frame.isNull())
        throw std::bad_alloc();
    for (const QRect& deviceRect : std::exchange(m_stale, {}))
        drawFrame(scene(), deviceRect, m_frame);

    // Undoing the screen's scale puts each pixel of the frame on exactly one of the screen's.
    const QTransform toScreen = painter.deviceTransform();
    const QPoint corner = toScreen.map(QPointF()).toPoint();
    painter.setWorldTransform(QTransform::fromTranslate(corner.x(), corner.y()) * toScreen.inverted());
    painter.drawImage(0, 0, m_frame);
    painter.setWorldTransform({});

    painter.setRenderHint(QPainter::Antialiasing);
    m_tools.drawMarks(painter, devicePixelRatio(), m_tool);
    drawCaptions(painter, scene(), devicePixelRatio());
    if (m_pointer && (paintsMask(m_tool) || m_tool == Tool::Heal) && cursor().shape() == Qt::CrossCursor)
        m_tools.drawBrush(painter, devicePixelRatio(), m_tool, *m_pointer);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    if (m_document.photo())
        setView(m_view.resized(deviceSize()));
}

bool Canvas::event(QEvent* event)
{
    // No exception may pass through Qt's event loop. What was painted up to here stays.
    try {
        return handle(event);
    } catch (const std::exception&) {
        m_tools.abandon();
        m_drag = Drag::None;
        // Queued, because a banner must not appear in the middle of a paint.
        QMetaObject::invokeMethod(
            this, [this, report = currentFailure()] { emit failed(report); }, Qt::QueuedConnection);
        return true;
    }
}

bool Canvas::handle(QEvent* event)
{
    switch (event->type()) {
    case QEvent::NativeGesture:
        if (const auto* gesture = static_cast<QNativeGestureEvent*>(event);
            gesture->gestureType() == Qt::ZoomNativeGesture) {
            setView(m_view.zoomed(m_view.zoom() * (1 + gesture->value()),
                                  gesture->position() * devicePixelRatio()));
            return true;
        }
        break;
    case QEvent::Gesture:
        if (const auto* pinch =
                static_cast<QPinchGesture*>(static_cast<QGestureEvent*>(event)->gesture(Qt::PinchGesture))) {
            setView(m_view.zoomed(m_view.zoom() * pinch->scaleFactor(),
                                  mapFromGlobal(pinch->centerPoint()) * devicePixelRatio()));
            return true;
        }
        break;
    case QEvent::Leave:
        setPointer({});
        break;
    case QEvent::StyleChange:
        redraw();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::MiddleButton)
        press(Tool::Hand, event->position(), 1);
    else if (event->button() == Qt::LeftButton)
        press(m_tool == Tool::Brush && event->modifiers().testFlag(Qt::ControlModifier) ? Tool::Eraser
                                                                                        : m_tool,
              event->position(), 1, event->modifiers());
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    // A dialog that opens during a drag swallows the release.
    if (m_drag != Drag::None && event->buttons() == Qt::NoButton)
        release();
    movePointer(event->position(), 1);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton)
        release();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_tool != Tool::Hand || event->button() != Qt::LeftButton)
        mousePressEvent(event);
    else if (m_view.isFitted())
        zoomTo(1);
    else
        fit();
}

void Canvas::tabletEvent(QTabletEvent* event)
{
    // What is not accepted here comes again as a mouse event.
    event->setAccepted(paintsMask(m_tool));
    if (!event->isAccepted())
        return;
    if (event->type() == QEvent::TabletPress) {
        const bool eraserEnd = event->pointerType() == QPointingDevice::PointerType::Eraser;
        const Tool tip = eraserEnd ? Tool::Eraser : m_tool;
        press(event->button() == Qt::LeftButton ? tip : Tool::Hand, event->position(), event->pressure());
    } else if (event->type() == QEvent::TabletMove) {
        movePointer(event->position(), event->pressure());
    } else {
        release();
    }
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    // Four notches double the zoom. Passing 100% stops there, since no other zoom shows the pixels as they
    // are.
    double zoom = m_view.zoom() * std::exp2(event->angleDelta().y() / 480.0);
    if ((m_view.zoom() - 1) * (zoom - 1) < 0)
        zoom = 1;
    setView(m_view.zoomed(zoom, event->position() * devicePixelRatio()));
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    const double step = deviceSize().height() / 8.0;
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        return setView(m_view.panned({event->key() == Qt::Key_Left ? step : -step, 0}));
    case Qt::Key_Up:
    case Qt::Key_Down:
        return setView(m_view.panned({0, event->key() == Qt::Key_Up ? step : -step}));
    default:
        QWidget::keyPressEvent(event);
    }
}

void Canvas::press(Tool tool, QPointF widgetPoint, double pressure, Qt::KeyboardModifiers modifiers)
{
    if (!m_document.photo() || m_drag != Drag::None)
        return;
    setPointer(widgetPoint * devicePixelRatio());
    m_pressed = widgetPoint * devicePixelRatio();
    if (isOverSplit()) {
        m_drag = Drag::Split;
    } else if (tool == Tool::Hand || tool == Tool::Feather || m_handHeld) {
        m_drag = Drag::Pan;
    } else if (tool == Tool::Point) {
        if (const std::optional<Point> pixel = pointedPixel())
            emit pointChosen(*pixel);
    } else if (tool == Tool::WhitePoint) {
        if (const std::optional<Point> pixel = pointedPixel())
            emit whitePointChosen(*pixel);
    } else if ((paintsMask(tool) || shapesMask(tool)) && !m_tools.canPaint()) {
        emit strokeRefused();
    } else if (tool != Tool::Heal || pointedPixel()) {
        if (paintsMask(tool) && !m_document.mask().exists())
            emit maskStarted();
        m_drag = Drag::Tool;
        m_tools.begin(tool, *m_pointer, pressure);
        if (shapesMask(tool))
            emit shapeBegun(m_view.nearestPixel(*m_pointer), modifiers);
    }
    updateCursor();
}

void Canvas::movePointer(QPointF widgetPoint, double pressure)
{
    const QPointF point = widgetPoint * devicePixelRatio();
    const QPointF last = m_pointer.value_or(point);
    setPointer(point);
    if (m_drag == Drag::Pan) {
        setView(m_view.panned(point - last));
    } else if (m_drag == Drag::Split) {
        const QRectF picture = m_view.pictureRect();
        m_look.split = std::clamp(point.x(), picture.left(), picture.right()) / deviceSize().width();
        redraw();
    } else if (m_drag == Drag::Tool) {
        m_tools.moveTo(point, pressure);
        if (m_tool == Tool::LinearGradient || m_tool == Tool::RadialGradient)
            emit shapeDragged(m_view.nearestPixel(point));
        update();
    }
}

void Canvas::release()
{
    const Drag drag = std::exchange(m_drag, Drag::None);
    if (drag == Drag::Tool) {
        m_tools.finish();
        redraw();
        emit dragEnded();
    } else if (drag == Drag::Pan && m_tool == Tool::Hand && m_pointer &&
               (*m_pointer - m_pressed).manhattanLength() < 4) {
        chooseFaceAt(m_view.nearestPixel(m_pressed));
    }
    updateCursor();
}

/// A click beside all faces chooses everyone.
void Canvas::chooseFaceAt(Point pixel)
{
    const std::vector<PlacedFace> faces = facesOf(m_document.edit());
    const auto distanceOf = [pixel](const PlacedFace& face) {
        return std::hypot(face.centre.x - pixel.x, face.centre.y - pixel.y) / face.scale.size;
    };
    const auto nearest = std::ranges::min_element(faces, {}, distanceOf);
    m_document.chooseFace(faces.size() > 1 && distanceOf(*nearest) < faceReach ? std::optional(*nearest)
                                                                               : std::nullopt);
}

void Canvas::setPointer(std::optional<QPointF> devicePoint)
{
    m_pointer = devicePoint;
    if (paintsMask(m_tool) || m_tool == Tool::Heal)
        update();
    updateCursor();
    emit pointerMoved();
}

bool Canvas::isOverSplit() const
{
    if (!m_look.showsSplit() || !m_pointer)
        return false;
    // The hand takes the line anywhere. The other tools must be able to work beside it, so they take the
    // handle.
    const QPointF offset =
        (*m_pointer - QPointF(scene().splitColumn(), m_view.pictureRect().center().y())) / devicePixelRatio();
    return std::hypot(offset.x(), offset.y()) <= 16 || (m_tool == Tool::Hand && std::abs(offset.x()) <= 8);
}

void Canvas::updateCursor()
{
    Qt::CursorShape shape = Qt::CrossCursor;
    if (m_drag == Drag::Split || (m_drag == Drag::None && isOverSplit()))
        shape = Qt::SplitHCursor;
    else if (m_drag == Drag::Pan)
        shape = Qt::ClosedHandCursor;
    else if (m_tool == Tool::Hand || m_tool == Tool::Feather || m_handHeld)
        shape = m_view.isFitted() ? Qt::ArrowCursor : Qt::OpenHandCursor;
    else if ((paintsMask(m_tool) || shapesMask(m_tool)) && !m_tools.canPaint())
        shape = Qt::ForbiddenCursor;
    if (cursor().shape() != shape)
        setCursor(shape);
}

} // namespace satin::gui
