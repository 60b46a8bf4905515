#include "gui/shell/typed_values.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>

namespace satin::gui {
namespace {

bool leavesField(const QWidget& field, const QObject& watched, QEvent::Type type)
{
    const auto* widget = qobject_cast<const QWidget*>(&watched);
    if (type == QEvent::MouseButtonPress || type == QEvent::Drop || type == QEvent::Close)
        return widget && widget->window() == field.window() && !field.isAncestorOf(widget);
    return type == QEvent::Shortcut && field.hasFocus();
}

} // namespace

TypedValues::TypedValues(QWidget& canvas) : QObject(&canvas), m_canvas(canvas)
{
    QCoreApplication::instance()->installEventFilter(this);
}

bool TypedValues::eventFilter(QObject* watched, QEvent* event)
{
    const QWidget* field = m_canvas.window()->focusWidget();
    if (field && leavesField(*field, *watched, event->type()) &&
        (qobject_cast<const QAbstractSpinBox*>(field) || qobject_cast<const QLineEdit*>(field)))
        m_canvas.setFocus();
    return false;
}

} // namespace satin::gui
