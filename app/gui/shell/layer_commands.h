#pragma once

#include "gui/base/report.h"

#include <QObject>

#include <optional>

class QAction;

namespace satin::gui {

class Actions;
class Canvas;
class Document;
class Preview;

/// Connects the actions that work on layers and their masks, and keeps their words and whether they are
/// enabled in step with the selected layer.
class LayerCommands : public QObject {
    Q_OBJECT

public:
    /// It belongs to the canvas.
    LayerCommands(const Actions& actions, Document& document, const Preview& preview, Canvas& canvas);

signals:
    void reported(const satin::gui::Report& report);
    /// An earlier report no longer holds.
    void withdrawn(const satin::gui::Report& report);

private:
    /// Calls `command` when the action is triggered, and reports what it throws.
    void on(const QAction* action, const std::function<void()>& command);
    void connectList();
    void connectSettings();
    void connectNoise(Canvas& canvas);
    void withdrawFlatAreaRequest();
    void connectWhitePicker(Canvas& canvas);
    void connectMask();
    void updateActions();
    void explainLowAuto();
    void explainRefusedStroke();

    const Actions& m_actions;
    Document& m_document;
    const Preview& m_preview;
    /// Whether the user has been told, for this photo, that Auto found next to nothing.
    bool m_lowAutoExplained = false;
    /// Why the last stroke was refused, until the selected layer changes.
    std::optional<Report> m_refusal;
    /// Shown while the next rectangle is to be the flat area.
    std::optional<Report> m_flatAreaRequest;
};

} // namespace satin::gui
