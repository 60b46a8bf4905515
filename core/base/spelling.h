#pragma once

#include <string_view>

namespace satin {

/// Whether two spellings mean the same name. Case, spaces, hyphens, underscores and full stops do not count,
/// and American spellings equal British ones: `Color_Noise` is `colour-noise`, and `Rec. 601` is `rec601`.
/// Every name that people type goes through this: flags, keys, choices and presets. Any thread may call.
bool isSameName(std::string_view first, std::string_view second);

} // namespace satin
