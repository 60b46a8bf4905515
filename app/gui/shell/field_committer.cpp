#include "gui/shell/field_committer.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>

namespace satin::gui {

FieldCommitter::FieldCommitter(QWidget& canvas) : QObject(&canvas), m_canvas(canvas)
{
    QCoreApplication::instance()->installEventFilter(this);
}

bool FieldCommitter::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type != QEvent::Shortcut && type != QEvent::MouseButtonPress && type != QEvent::Drop &&
        type != QEvent::Close)
        return false;
    const QWidget* field = m_canvas.window()->focusWidget();
    if (!qobject_cast<const QAbstractSpinBox*>(field) && !qobject_cast<const QLineEdit*>(field))
        return false;

    const auto* target = qobject_cast<const QWidget*>(watched);
    const bool isBesideField = target && target->window() == field->window() && !field->isAncestorOf(target);
    if (type == QEvent::Shortcut ? field->hasFocus() : isBesideField)
        m_canvas.setFocus();
    return false;
}

} // namespace satin::gui
