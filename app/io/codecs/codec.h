#pragma once

// Each format's entry points, for reading.cpp and writing.cpp.

#include "io/codecs/decoder.h"
#include "io/codecs/encoding.h"
#include "io/codecs/resolution.h"

#include <memory>

namespace satin::io {

std::unique_ptr<Decoder> openBmp(std::string_view file);
std::unique_ptr<Decoder> openGif(std::string_view file);
std::unique_ptr<Decoder> openHeif(std::string_view file);
/// With a `smallestSide`, it may decode a reduced image whose longer side is at least that.
std::unique_ptr<Decoder> openJpeg(std::string_view file, std::optional<int> smallestSide);
std::unique_ptr<Decoder> openJxl(std::string_view file);
std::unique_ptr<Decoder> openPng(std::string_view file);
std::unique_ptr<Decoder> openPnm(std::string_view file);
std::unique_ptr<Decoder> openTiff(std::string_view file);
std::unique_ptr<Decoder> openWebp(std::string_view file);

// An encoder may return early when cancelled; its file is then thrown away.
void encodeAvif(const Encoding& encoding);
void encodeBmp(const Encoding& encoding);
void encodeJpeg(const Encoding& encoding);
void encodeJxl(const Encoding& encoding);
void encodePng(const Encoding& encoding);
void encodePnm(const Encoding& encoding);
void encodeTiff(const Encoding& encoding);
void encodeWebp(const Encoding& encoding);

bool hasAvifEncoder();

} // namespace satin::io
