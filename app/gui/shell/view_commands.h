#pragma once

#include <QObject>

namespace satin::gui {

class Actions;
class Canvas;
class Document;
class Preferences;

/// Connects the actions that choose how the picture is shown and measured.
class ViewCommands : public QObject {
    Q_OBJECT

public:
    /// It belongs to the canvas.
    ViewCommands(const Actions& actions, Canvas& canvas, Document& document, Preferences& preferences);

private:
    void connectZoom();
    void applyLook();
    void applyTool();

    const Actions& m_actions;
    Canvas& m_canvas;
};

} // namespace satin::gui
