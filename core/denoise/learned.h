#pragma once

// The learned Denoise on the host: what both its forms need, and the built-in one.

#include "denoise/denoise.h"
#include "kernels/denoise/learned_pixels.h"
#include "network/host_runner.h"

namespace satin::denoise {

/// The table of kernels/network/steps.h for a measured operation.
std::vector<int> networkSettingsOf(const Denoise& operation);
/// `kernels::NetworkEnds::source`.
int sourceKindOf(const Denoise& operation);
/// In both, `origin` is where the source lies in the picture.
network::Plan networkPlanOf(const Denoise& operation, Rect rect, Size source, Point origin,
                            bool endsInMap = false);
kernels::NetworkEnds networkEndsOf(const Denoise& operation, const network::Plan& plan, Point origin);

/// `Denoise::Measurement::givenMap`.
std::array<std::uint8_t, kernels::MAP_CHANNELS> givenMapOf(const Original& original);

std::unique_ptr<BuiltinForm<Denoise>>
learnedForm(network::Convolver convolver = network::usableConvolvers().front());

} // namespace satin::denoise
