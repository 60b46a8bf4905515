#pragma once

// The host's side of kernels/surface_blur/step_scale.h, the fixed-point scale of the level method at 16 bits.
// Distances are in its steps. Any thread.

#include "kernels/surface_blur/step_scale.h"
#include "surface_blur/blur_plan.h"

namespace satin {

using kernels::StepScale;

/// The finest scale that a 16-bit plan allows, with its error bounds.
StepScale stepScaleFor(const BlurPlan& plan);

/// A tap's weight at a distance of at most 2^15 steps from a level.
int scaledWeightOf(const StepScale& scale, int distance);

} // namespace satin
