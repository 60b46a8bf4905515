#pragma once

// FITS files that are compressed, as a whole with gzip or tile by tile. These block; any thread may call.

#include <optional>
#include <string>
#include <string_view>

namespace satin {

/// Give it the file's first kilobyte or more.
bool isGzippedFits(std::string_view start);

/// The plain file, or nothing if it is plain already. Throws a File error for a damaged one, and a Memory
/// error for one that would not fit.
std::optional<std::string> unpackedFits(std::string_view file);

} // namespace satin
