#pragma once

#include <string>

class QScreen;

namespace satin::gui {

/// The ICC profile that the desktop has given the screen, or empty. X11 and Windows tell; under Wayland the
/// compositor takes a window for sRGB, and converts it if it can. GUI thread only.
std::string systemProfileOf(QScreen* screen);

} // namespace satin::gui
