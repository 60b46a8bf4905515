#pragma once

class QWidget;

namespace satin::gui {

class Actions;
class Filmstrip;
struct Workspace;

/// Connects the filmstrip, the history, and the actions that work on all selected pictures, to the workspace.
void connectShootCommands(const Actions& actions, Filmstrip& strip, QWidget& canvas, Workspace& work);

} // namespace satin::gui
