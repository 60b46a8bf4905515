#pragma once

// Results' names from a pattern with `{name}` and `{number}`. Any thread may call. A pattern that makes no
// sense is a Usage error.

#include "batch/batch_plan.h"

namespace satin {

void applyNamePattern(std::vector<BatchItem>& items, const BatchRequest& request);

bool usesNumber(std::string_view pattern);
/// The number for which the pattern gives this input that result, if there is one.
std::optional<std::size_t> numberInName(const std::filesystem::path& result, std::string_view pattern,
                                        const std::filesystem::path& input);

} // namespace satin
