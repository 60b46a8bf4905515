#pragma once

#include "gui/base/report.h"
#include "gui/canvas/drawing_tools.h"
#include "gui/canvas/frame.h"

#include <QWidget>

namespace satin::gui {

class Preview;

/// Shows the photo, and takes the pointer's zooming, panning and drawing. It keeps one frame in device pixels
/// and draws again only what changed.
class Canvas : public QWidget {
    Q_OBJECT

public:
    Canvas(Document& document, Preview& preview);

    const ViewTransform& view() const { return m_view; }
    void fit();
    /// About the pointer if it is over the canvas, else about the middle.
    void zoomTo(double zoom);

    const Look& look() const { return m_look; }
    void setLook(const Look& look);
    /// Empty for sRGB.
    void setMonitorProfile(const std::string& profile);

    Tool tool() const { return m_tool; }
    void setTool(Tool tool);
    /// While it is held, a drag moves the picture whatever the tool.
    void setHandHeld(bool held);
    const Brush& brush() const { return m_tools.brush(); }
    void setBrush(const Brush& brush);
    void setSpotRadius(int radius);
    /// The one whose ends can be dragged, if any.
    void setGradient(std::optional<Line> line);

    /// The pixel under the pointer, if there is one.
    std::optional<Point> pointedPixel() const;

signals:
    /// The user tried to paint, but there is no layer or the selected one is hidden.
    void strokeRefused();
    /// A stroke is about to give the selected layer its mask.
    void maskStarted();
    /// The user has pressed with a tool that `shapesMask`, and then drags.
    void shapeBegun(satin::Point pixel, Qt::KeyboardModifiers modifiers);
    void shapeDragged(satin::Point pixel);
    /// The user has clicked with the point tool.
    void pointChosen(satin::Point pixel);
    void whitePointChosen(satin::Point pixel);
    /// The user has let go after drawing with a tool.
    void dragEnded();
    /// Painting or drawing could not go on, as when memory ran out.
    void failed(const satin::gui::Report& report);
    void viewChanged();
    void pointerMoved();
    void toolChanged(satin::gui::Tool tool);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void tabletEvent(QTabletEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Pan, Split, Tool };

    bool handle(QEvent* event);
    void showPhoto();
    void updateZones();
    void setView(const ViewTransform& view);
    void redraw();
    void redrawPixels(const QRect& imageRect);

    void press(Tool tool, QPointF widgetPoint, double pressure, Qt::KeyboardModifiers modifiers = {});
    void movePointer(QPointF widgetPoint, double pressure);
    void release();
    void chooseFaceAt(Point pixel);
    void setPointer(std::optional<QPointF> devicePoint);
    bool isOverSplit() const;
    void updateCursor();

    QSize deviceSize() const;
    Scene scene() const;

    Document& m_document;
    Preview& m_preview;
    ViewTransform m_view;
    Look m_look;
    std::string m_monitorProfile;
    /// From `m_shownProfile` to the monitor's.
    DisplayProfile m_display;
    std::string m_shownProfile;
    /// Only while zones are shown.
    std::optional<LinearLight> m_light;
    /// As last seen, so that only a change of them is drawn.
    Weights m_weights;
    std::vector<Mark> m_marks;
    Development m_development;
    std::optional<PlacedFace> m_chosenFace;
    Tool m_tool = Tool::Hand;
    DrawingTools m_tools{m_document, m_view};
    QImage m_frame;
    /// The part of the frame that is out of date.
    QRegion m_stale;
    /// In device pixels.
    std::optional<QPointF> m_pointer;
    QPointF m_pressed;
    Drag m_drag = Drag::None;
    bool m_handHeld = false;
};

} // namespace satin::gui
