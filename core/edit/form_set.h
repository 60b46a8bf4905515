#pragma once

#include "edit/operation.h"

#include <tuple>

namespace satin {

/// A `Form<Kind>` for each kind of operation, so that an engine needs no list of its own.
template <template <typename> typename Form, typename List = Operation>
class FormSet;

template <template <typename> typename Form, typename... Kinds>
class FormSet<Form, std::variant<Kinds...>> {
public:
    /// `make` takes an operation of each kind, and gives that kind's form.
    template <typename Make>
    explicit FormSet(const Make& make) : m_forms(make(Kinds{})...)
    {
    }

    /// Gives `call(form, operation)`, with both of the operation's own type.
    template <typename Call>
    auto visit(const Operation& operation, const Call& call) const
    {
        return std::visit(
            [&]<typename Kind>(const Kind& kind) {
                return call(*std::get<std::unique_ptr<Form<Kind>>>(m_forms), kind);
            },
            operation);
    }

private:
    std::tuple<std::unique_ptr<Form<Kinds>>...> m_forms;
};

} // namespace satin
