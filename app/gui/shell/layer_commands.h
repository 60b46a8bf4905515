#pragma once

#include "gui/base/report.h"

#include <QObject>

namespace satin::gui {

class Actions;
class Document;
class Preview;

/// Connects the actions that work on the selected layer.
class LayerCommands : public QObject {
    Q_OBJECT

public:
    LayerCommands(const Actions& actions, Document& document, const Preview& preview, QObject& parent);

signals:
    void reported(const satin::gui::Report& report);

private:
    void makeAutomatic();
    void explainLowAuto();

    const Actions& m_actions;
    Document& m_document;
    const Preview& m_preview;
    /// Whether the user has asked for Auto, and its value has yet to come.
    bool m_awaitingAuto = false;
};

} // namespace satin::gui
