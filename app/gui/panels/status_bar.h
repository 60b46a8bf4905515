#pragma once

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace satin::gui {

class Canvas;
class Document;
class Preview;

/// The photo's size and kind, the zoom, the values under the pointer, and what the pixels on screen are.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(const Document& document, const Preview& preview, const Canvas& canvas);

private:
    void showPhoto();
    void showZoom();
    void showPixel();
    void followPreview();
    void showRendition();

    const Document& m_document;
    const Preview& m_preview;
    const Canvas& m_canvas;
    QLabel* m_photo;
    QLabel* m_zoom;
    QLabel* m_pixel;
    QLabel* m_rendition;
    QLabel* m_device;
    /// Runs from the moment the screen stops being exact.
    QTimer m_patience;
    bool m_waiting = false;
};

} // namespace satin::gui
