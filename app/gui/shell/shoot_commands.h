#pragma once

namespace satin::gui {

class Actions;
class Filmstrip;
struct Workspace;

/// Connects the filmstrip, and the actions that work on whole edits, to the workspace.
void connectShootCommands(const Actions& actions, Filmstrip& strip, Workspace& work);

} // namespace satin::gui
