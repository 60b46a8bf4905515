#pragma once

// A JPEG's pixels, straight through libjpeg: libvips 8.14 misses damage that shows only in the last rows,
// which is where a decoder that has lost step finds out.

#include "codecs/codec.h"

namespace satin {

/// For grey and RGB. It finds the profile and no other metadata. `shrink` is 1, 2, 4 or 8.
std::unique_ptr<Decoder> openWithLibjpeg(std::string_view file, int shrink);

/// Writes the whole file, with `segments` between its first marker and the pixels' tables.
void encodeWithLibjpeg(const Encoding& encoding, std::string_view segments);
/// Gives the tables and the scans, and writes nothing.
std::string codedByLibjpeg(const Encoding& encoding);

} // namespace satin
