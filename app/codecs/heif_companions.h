#pragma once

// What comes with the picture of a HEIC or an AVIF: a gain map, a depth map, a video. Any thread may call.

#include "containers/boxes.h"
#include "metadata/header.h"

namespace satin {

/// Decodes one item of the file, and turns it by EXIF's code.
using HeifItemDecoder = std::function<Image(std::uint32_t id, int orientation)>;

/// Takes the gain map, and names the rest as left out. The header must have its profile.
void readCompanions(std::string_view file, const HeifItems& items, const HeifItemDecoder& decode,
                    Header& header);

} // namespace satin
