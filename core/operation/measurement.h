#pragma once

#include <type_traits>

namespace satin {

/// An operation that needs more from a picture than a number for each `auto` keeps that in a `std::optional`
/// named `measurement`. It reaches the worker as plain bytes.
template <typename Kind>
concept HasMeasurement = std::is_trivially_copyable_v<typename decltype(Kind::measurement)::value_type>;

} // namespace satin
