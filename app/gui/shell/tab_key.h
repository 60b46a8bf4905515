#pragma once

#include <QObject>

namespace satin::gui {

/// Tab is the shortcut that hides the panels, as photographers expect. It is also how the keyboard reaches
/// the controls. So it keeps that job in a text field, and from a Shift+Tab until the user goes back to the
/// picture or to the mouse.
class TabKey : public QObject {
    Q_OBJECT

public:
    /// It belongs to the canvas.
    explicit TabKey(QWidget& canvas);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& m_canvas;
    bool m_movesFocus = false;
};

} // namespace satin::gui
