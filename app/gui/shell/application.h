#pragma once

namespace satin::gui {

class Preferences;

/// Gives the application its name, icon, theme and language. Call it once, before the first widget is made.
void setUpApplication(const Preferences& preferences);

} // namespace satin::gui
