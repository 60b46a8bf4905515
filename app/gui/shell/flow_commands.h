#pragma once

namespace satin::gui {

class Actions;
struct Workspace;

/// Connects the actions that open and save to the workspace, and keeps each enabled only while it can
/// work.
void connectFlowCommands(const Actions& actions, Workspace& work);

} // namespace satin::gui
