#include "gui/shell/tab_key.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QWidget>

namespace satin::gui {

TabKey::TabKey(QWidget& canvas) : QObject(&canvas), m_canvas(canvas)
{
    QCoreApplication::instance()->installEventFilter(this);
}

bool TabKey::eventFilter(QObject* watched, QEvent* event)
{
    if (!watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != m_canvas.window())
        return false;
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        m_movesFocus = false;
        break;
    case QEvent::FocusIn:
        if (watched == &m_canvas && static_cast<QFocusEvent*>(event)->reason() == Qt::OtherFocusReason)
            m_movesFocus = false;
        break;
    case QEvent::KeyPress:
        if (const int key = static_cast<QKeyEvent*>(event)->key();
            key == Qt::Key_Tab || key == Qt::Key_Backtab)
            m_movesFocus = true;
        break;
    case QEvent::ShortcutOverride:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab &&
            (m_movesFocus || watched->inherits("QLineEdit") || watched->inherits("QAbstractSpinBox"))) {
            event->accept();
            return true;
        }
        break;
    default:
        break;
    }
    return false;
}

} // namespace satin::gui
