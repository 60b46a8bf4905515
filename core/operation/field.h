#pragma once

#include "operation/parameter.h"

#include <type_traits>

namespace satin {

/// A parameter, and the member of an operation that holds its value.
template <typename Owner>
struct Field {
    Parameter parameter;
    Parameter::Value (*get)(const Owner&);
    /// The value must have passed `Parameter::check`.
    void (*set)(Owner&, Parameter::Value);

    /// `Member` is an `int`, an enumeration in the order of the choices, or a `Parameter::Value`, which
    /// allows `auto`. Its initial value is the parameter's standard one.
    template <auto Member>
    static Field of(Parameter parameter)
    {
        using Type = std::remove_cvref_t<decltype(Owner{}.*Member)>;
        constexpr bool allowsAuto = std::is_same_v<Type, Parameter::Value>;

        const auto read = [](const Owner& owner) -> Parameter::Value {
            if constexpr (allowsAuto)
                return owner.*Member;
            else
                return static_cast<int>(owner.*Member);
        };
        const auto write = [](Owner& owner, Parameter::Value value) {
            if constexpr (allowsAuto)
                owner.*Member = value;
            else
                owner.*Member = static_cast<Type>(value.value());
        };
        parameter.allowsAuto = allowsAuto;
        parameter.standard = read(Owner{});
        return {std::move(parameter), read, write};
    }
};

} // namespace satin
