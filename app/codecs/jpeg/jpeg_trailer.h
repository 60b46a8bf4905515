#pragma once

// What follows a JPEG's picture: a gain map, previews, other views, a video. Any thread may call.

#include "metadata/header.h"

namespace satin {

/// `index` is the payload of the picture's MPF segment without its name, or empty.
void readTrailer(std::string_view trailer, std::string_view index, Header& header);

/// The MPF segment of a picture of `pictureBytes` that a gain map follows. `place` is its own offset.
std::string indexSegment(std::uint64_t place, std::uint64_t pictureBytes, std::uint64_t gainMapBytes);

} // namespace satin
