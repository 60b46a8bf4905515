#pragma once

// Each format's entry points, for reading.cpp and writing.cpp.

#include "codecs/decoder.h"
#include "codecs/encoding.h"
#include "metadata/resolution.h"

#include <memory>

namespace satin {

std::unique_ptr<Decoder> openBmp(std::string_view file);
/// What it reads keeps the file alive, for the other units to be copied from.
std::unique_ptr<Decoder> openFits(const std::shared_ptr<const FileBytes>& file, std::optional<Planes> planes);
std::unique_ptr<Decoder> openGif(std::string_view file);
/// Its gain map keeps the file alive.
std::unique_ptr<Decoder> openHeif(const std::shared_ptr<const FileBytes>& file);
/// With a `smallestSide`, it may decode a reduced image whose longer side is at least that.
std::unique_ptr<Decoder> openJpeg(std::string_view file, std::optional<int> smallestSide);
std::unique_ptr<Decoder> openJxl(std::string_view file);
std::unique_ptr<Decoder> openPng(std::string_view file);
std::unique_ptr<Decoder> openPnm(std::string_view file);
/// It gives a mosaic, which puts the file's `name` before a later refusal. With a `smallestSide` it gives a
/// finished preview, or else the light of a reduced picture.
std::unique_ptr<Decoder> openRaw(std::string_view file, const std::string& name,
                                 std::optional<int> smallestSide);
std::unique_ptr<Decoder> openTiff(std::string_view file);
std::unique_ptr<Decoder> openWebp(std::string_view file);

// An encoder may return early when cancelled; its file is then thrown away.
void encodeAvif(const Encoding& encoding);
void encodeBmp(const Encoding& encoding);
void encodeDng(const Encoding& encoding);
void encodeJpeg(const Encoding& encoding);
void encodeJxl(const Encoding& encoding);
/// Whether this libjxl works through a large picture in pieces, and so needs far less memory.
bool jxlEncodesInPieces();
void encodePng(const Encoding& encoding);
void encodePnm(const Encoding& encoding);
void encodeWebp(const Encoding& encoding);
std::unique_ptr<PageEncoder> makeFitsEncoder();
std::unique_ptr<PageEncoder> makeTiffEncoder();

bool hasAvifEncoder();
/// Most raw files are TIFFs whose first image is a small preview, which nobody wants in their place.
bool isRawInsideTiff(std::string_view file);

} // namespace satin
