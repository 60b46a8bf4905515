#pragma once

// The lossless JPEG of ITU-T T.81, which is the one compression that every reader of DNG knows. libjpeg-turbo
// writes it only from version 3.

#include "image/view.h"

#include <string>

namespace satin {

/// A whole file, of 16-bit pixels with one channel or three. Any thread may call.
std::string losslessJpegOf(const View& pixels);

} // namespace satin
