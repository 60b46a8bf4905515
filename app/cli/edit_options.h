#pragma once

// The options that describe an edit. Those of an operation, with their help, are made from its table.

#include "cli/options.h"
#include "edit/edit.h"

namespace satin::cli {

/// A flag for each of the operation's parameters, the amount and the tonal range; then `--preset` and
/// `--recipe`.
void declareFilter(Options& options, const Operation& operation);

/// The preset or the recipe that was named, if any. Its masks are only named.
std::optional<Edit> storedEditOf(const Options& options);

/// That edit, or else one layer of the operation, with the filter options applied. They go to the only layer
/// with this operation; where there is none or more than one, they are refused.
Edit editOf(const Options& options, const Operation& operation);

} // namespace satin::cli
