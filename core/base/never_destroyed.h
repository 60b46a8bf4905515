#pragma once

#include <utility>

namespace satin {

/// For a function's static constant. A program may exit while its other threads are inside the library, as
/// Python does with daemon threads, and then they must still find it.
template <typename Value>
const Value& neverDestroyed(Value value)
{
    return *new Value(std::move(value));
}

} // namespace satin
