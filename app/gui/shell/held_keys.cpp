#include "gui/shell/held_keys.h"

#include "gui/canvas/canvas.h"

#include <QAction>
#include <QKeyEvent>

namespace satin::gui {
namespace {

/// Text is typed with both keys, and Space works buttons and lists.
bool needsKey(const QObject& control, int key)
{
    return control.inherits("QLineEdit") ||
           (key == Qt::Key_Space && (control.inherits("QAbstractButton") || control.inherits("QComboBox")));
}

/// On a Cyrillic, Greek or Arabic layout no key is B. The one in B's place stands for it, as for shortcuts.
int latinKeyOf(const QKeyEvent& event)
{
    // The same under X11 and Wayland: the kernel's code for that key, plus 8.
    constexpr quint32 placeOfB = 56;
    const bool isLatin = event.key() >= Qt::Key_Space && event.key() <= Qt::Key_ydiaeresis;
    return !isLatin && event.nativeScanCode() == placeOfB ? Qt::Key_B : event.key();
}

} // namespace

HeldKeys::HeldKeys(Canvas& canvas, QAction& original)
    : QObject(&canvas), m_canvas(canvas), m_original(original)
{
    QCoreApplication::instance()->installEventFilter(this);
}

bool HeldKeys::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate && watched == m_canvas.window()) {
        hold(Qt::Key_B, false);
        hold(Qt::Key_Space, false);
    }
    if ((type != QEvent::KeyPress && type != QEvent::KeyRelease) || !watched->isWidgetType())
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const int key = latinKeyOf(*press);
    if (key != Qt::Key_B && key != Qt::Key_Space)
        return false;

    // A release counts wherever it goes, as to a menu that has opened meanwhile.
    if (type == QEvent::KeyRelease) {
        if (!press->isAutoRepeat())
            hold(key, false);
        return false;
    }
    const bool plain = (press->modifiers() & ~Qt::ShiftModifier) == Qt::NoModifier;
    if (!plain || !m_canvas.isVisible() || static_cast<QWidget*>(watched)->window() != m_canvas.window() ||
        needsKey(*watched, key))
        return false;
    hold(key, true);
    return true;
}

void HeldKeys::hold(int key, bool held)
{
    if (key == Qt::Key_B)
        m_original.setChecked(held);
    else
        m_canvas.setHandHeld(held);
}

} // namespace satin::gui
