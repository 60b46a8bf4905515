#pragma once

#include <QObject>

namespace satin::gui {

class Actions;
class Canvas;
class Document;

/// Connects the actions that work on the canvas and the mask, and watches the key that is held for the
/// original.
class ViewCommands : public QObject {
    Q_OBJECT

public:
    /// It belongs to the canvas.
    ViewCommands(const Actions& actions, Canvas& canvas, Document& document);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void connectZoom();
    void connectMask();
    void applyLook();
    void applyTool();

    const Actions& m_actions;
    Canvas& m_canvas;
    Document& m_document;
};

} // namespace satin::gui
