#pragma once

// The only door to libvips. Loaders are always called by name on bytes in memory, so that libvips neither
// guesses a format nor reads options out of a file's name.

#include "io/codecs/codec.h"

namespace satin::io {

/// Opens a PNG, TIFF, WebP, GIF or CMYK JPEG as grey or RGB, with the metadata that libvips found but no
/// resolution.
std::unique_ptr<Decoder> openWithVips(std::string_view file, FileFormat format);

/// Shrinks 8-bit pixels to fit a square, with a good filter.
Image shrunkToFit(const View& pixels, int side);

} // namespace satin::io
