#pragma once

#include <string>

namespace satin::platform {

/// Compares like `strcmp`, except that a run of digits counts as a number: `2.jpg` comes before `10.jpg`.
int compareNaturally(const std::string& first, const std::string& second);

} // namespace satin::platform
