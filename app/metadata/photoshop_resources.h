#pragma once

// The block of numbered resources that Photoshop puts into JPEG and TIFF. Exiv2 can find one by its number,
// but cannot list them.

#include "picture/turn.h"

#include <string>
#include <string_view>

namespace satin {

/// Those that are true of a filtered copy, known or not. Paths are turned with the picture.
std::string lastingResources(std::string_view block, Turn turn);

/// For a file that gets no extra channels.
std::string withoutChannelNames(std::string_view block);

bool hasPaths(std::string_view block);
/// Whether the extra channels are Photoshop's saved selections.
bool namesChannels(std::string_view block);

std::string iptcIn(std::string_view block);
/// Empty if there are no records.
std::string iptcResource(const std::string& records);

} // namespace satin
