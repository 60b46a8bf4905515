#pragma once

// The dialogs of the Help menu. None is modal, and each deletes itself when it is closed.

class QMenuBar;
class QWidget;

namespace satin::gui {

class DeviceChoice;

void showManual(QWidget& window);

/// Lists the keys of the menus' actions, so it cannot go out of date, and the gestures.
void showKeys(QWidget& window, const QMenuBar& menus);

/// What `satin-cli doctor` prints, with a Copy button.
void showDeviceReport(QWidget& window, DeviceChoice& devices);

void showAbout(QWidget& window);

} // namespace satin::gui
