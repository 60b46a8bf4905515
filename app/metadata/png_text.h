#pragma once

// A PNG's text chunks, which also carry its XMP, its IPTC and Photoshop's resources. libvips gives only those
// that come before the pixels.

#include "metadata/header.h"
#include "storage/bytes.h"

namespace satin {

struct TextChunk {
    std::string_view type;
    std::string data;
};

/// Adds a `tEXt`, `zTXt` or `iTXt` chunk to the header's metadata, or notes that it is damaged.
void readTextChunk(std::string_view type, std::string_view data, Header& header);

std::vector<TextChunk> textChunksOf(const Metadata& metadata);

/// As a zlib stream.
std::string compressed(std::string_view data);

} // namespace satin
