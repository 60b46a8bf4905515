#pragma once

// A folder of four pictures in the window.

#include "driver.h"

namespace satin::test {

inline constexpr Qt::KeyboardModifiers controlAlt = Qt::ControlModifier | Qt::AltModifier;

/// Makes and opens 1.png to 4.png. The last has another size.
gui::Path openRoll(Driver& driver);
/// These return once the window has nothing left to do.
void step(Driver& driver, Qt::Key key = Qt::Key_PageDown, Qt::KeyboardModifiers modifiers = {});
void clickCell(Driver& driver, int index, Qt::KeyboardModifiers modifiers = {});
/// With the brush, which it leaves in hand.
void paint(Driver& driver);
void awaitSaving(Driver& driver);
/// Until the window has seen what has become of its files.
void awaitWatcher(Driver& driver);

/// As another run would read it.
gui::OwnEdit savedEditOf(const gui::Path& picture);

} // namespace satin::test
