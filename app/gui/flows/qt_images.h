#pragma once

// Pixels to and from QImage, for the clipboard, drops and thumbnails. Both copy; any thread may call.

#include "image/image.h"

#include <QImage>

namespace satin::gui {

/// Keeps the depth and the alpha. Grey becomes RGB.
QImage toQImage(const View& pixels);

Image toImage(const QImage& image);

} // namespace satin::gui
