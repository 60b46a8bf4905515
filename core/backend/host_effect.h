#pragma once

#include "backend/backend.h"

#include <functional>

namespace satin {

/// Writes `rect` of one step's result to the same place in `target`.
using StepRunner = std::function<void(const Operation& step, const Image& source, Rect rect, Image& target)>;

/// `Backend::apply` for a backend that works on the host: checks the arguments, runs the steps, and blends.
void applyOnHost(const Image& source, Rect rect, const Effect& effect, Image& target,
                 const StepRunner& runStep);

} // namespace satin
