#pragma once

#include <QToolBar>

namespace satin::gui {

/// A tool bar whose buttons give up the words beside their icons, one by one, before any is left out.
class ToolBar : public QToolBar {
    Q_OBJECT

public:
    ToolBar();

    /// These tool buttons show their words while there is room. The first keeps its word longest.
    void setWordedButtons(const QList<QWidget*>& buttons) { m_worded = buttons; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QList<QWidget*> m_worded;
};

} // namespace satin::gui
