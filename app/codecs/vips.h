#pragma once

// The only door to libvips. Loaders are always called by name on bytes in memory, so that libvips neither
// guesses a format nor reads options out of a file's name.

#include "codecs/codec.h"

namespace satin {

/// Opens a PNG, TIFF, WebP, GIF or CMYK JPEG as grey or RGB, with the metadata that libvips found but no
/// resolution.
std::unique_ptr<Decoder> openWithVips(std::string_view file, FileFormat format);
/// The same for one of a TIFF's directories. Unless it `hasAlpha`, extra channels are left out. `check` runs
/// before the pixels are decoded.
std::unique_ptr<Decoder> openTiffWithVips(std::string_view file, int directory, bool hasAlpha,
                                          std::function<void()> check);

} // namespace satin
