#pragma once

#include "image/view.h"
#include "statistics/tally.h"

#include <optional>
#include <string_view>

namespace satin::io {

/// "Linear mean" of docs/definitions.md, for pixels with this ICC profile and this tally, which counts each
/// channel. Nothing if the profile cannot be applied. It blocks, and any thread may call.
std::optional<double> linearMeanOf(const View& pixels, const Tally& tally, Weights weights,
                                   std::string_view profile);

} // namespace satin::io
