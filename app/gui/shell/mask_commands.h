#pragma once

namespace satin::gui {

class Actions;
class Canvas;
struct Workspace;

/// Connects Select Skin, and the tools that make a whole mask.
void connectMaskCommands(const Actions& actions, Canvas& canvas, Workspace& work);

} // namespace satin::gui
