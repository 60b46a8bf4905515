#pragma once

namespace satin::gui {

class Actions;
class Canvas;
struct Workspace;

/// Connects the actions for a stack's pages, and those for the monitor's profile.
void connectSourceCommands(const Actions& actions, Canvas& canvas, Workspace& work);

} // namespace satin::gui
