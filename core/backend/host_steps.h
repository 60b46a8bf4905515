#pragma once

#include "edit/operation.h"
#include "operation/chain.h"

namespace satin {

/// Runs one of an operation's steps, whose place among them is `index`. Gives false to stop.
using StepRunner = std::function<bool(const Operation& step, std::size_t index, const HostTask& share)>;

/// Runs an operation as a chain of its steps, and applies any texture on the host. Gives false if it was
/// stopped.
bool runSteps(const Operation& operation, const HostTask& task, const StepRunner& runStep);

} // namespace satin
