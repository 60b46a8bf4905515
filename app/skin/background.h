#pragma once

#include "edit/mask.h"
#include "skin/faces/patch.h"

#include <optional>
#include <stop_token>

namespace satin::skin {

/// Select Background: white on everything but the people. Blocks, and uses every core. Gives nothing when
/// stopped.
std::optional<Mask> findBackground(const Source& source, const std::stop_token& stop = {});

} // namespace satin::skin
