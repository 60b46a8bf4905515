#pragma once

#include "gui/base/qt_types.h"

#include <QFrame>

#include <vector>

class QBoxLayout;
class QLabel;

namespace satin::gui {

class Actions;

/// What the window shows until an image is open.
class EmptyPage : public QFrame {
    Q_OBJECT

public:
    explicit EmptyPage(const Actions& actions);

    void setRecentFiles(const std::vector<Path>& files);
    void setDeviceLine(const QString& text);
    /// Lights the drop target up while something is dragged over the window.
    void setDropActive(bool active);

signals:
    void fileChosen(const satin::gui::Path& file);

private:
    QFrame* makeTarget(const Actions& actions);

    QFrame* m_target;
    QWidget* m_recent;
    QBoxLayout* m_recentRows;
    QLabel* m_device;
};

} // namespace satin::gui
