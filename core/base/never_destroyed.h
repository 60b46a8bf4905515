#pragma once

#include <type_traits>
#include <utility>

namespace satin {

/// For a function's static constant. A program may exit while its other threads are inside the library, as
/// Python does with daemon threads, and then they must still find it.
template <typename Value>
class NeverDestroyed {
public:
    /// Takes no part in deduction, because Clang 14 then miscompiles the cleanup of an initializer list.
    explicit NeverDestroyed(std::type_identity_t<Value> value) : m_value(new Value(std::move(value))) {}

    const Value& operator*() const { return *m_value; }

private:
    const Value* m_value;
};

} // namespace satin
