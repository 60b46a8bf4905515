#pragma once

#include "backend/backend.h"
#include "operation/chain.h"

#include <functional>

namespace satin {

/// Runs an operation as a chain: `runStep` takes each of its steps, and any texture is applied on the host.
/// `runStep` gives false to stop, and then so does this.
bool runSteps(const Operation& operation, const Image& source, Rect rect, Image& target,
              const std::function<bool(const Operation& step, const Link& link)>& runStep);

/// Writes `rect` of one step's result to the same place in `target`.
using StepRunner = std::function<void(const Operation& step, const Image& source, Rect rect, Image& target)>;

/// `Backend::apply` for a backend that works on the host: checks the arguments, runs the steps, and blends.
void applyOnHost(const Image& source, Rect rect, const Effect& effect, Image& target,
                 const StepRunner& runStep);

} // namespace satin
