#pragma once

#include "picture/format_traits.h"

#include <string>
#include <string_view>

namespace satin {

/// Thirty-two hex digits that depend on a file's coded pixels, and not on its metadata. Sidecars hold them,
/// so they must be the same in every release: docs/recipes.md lists the bytes. Any thread may call.
std::string contentHash(std::string_view file, FileFormat format);

} // namespace satin
