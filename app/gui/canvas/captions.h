#pragma once

#include "gui/canvas/frame.h"

class QPainter;

namespace satin::gui {

/// Says over the picture what the look shows, and draws the split's line. `scale` is the screen's, in device
/// pixels to each of the painter's. GUI thread only.
void drawCaptions(QPainter& painter, const Scene& scene, double scale);

} // namespace satin::gui
