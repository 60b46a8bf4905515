#pragma once

#include "operation/field.h"

namespace satin {

/// A parameter whose value is a list of rows with the same columns, such as spots with a place and a size.
/// Recipes and the worker's messages take lists from these tables. They get no flag and no slider.
struct ListParameter {
    /// A value for each column.
    using Row = std::vector<Parameter::Value>;

    /// The key in recipes and JSON, where each row is an object with its columns' keys.
    std::string_view key;
    std::size_t mostRows = 0;
    /// A row must give the main ones.
    std::vector<Parameter> columns{};

    bool allows(const std::vector<Row>& rows) const;
    /// These throw a Usage error that says what is allowed.
    void checkCount(std::size_t rowCount) const;
    void check(const std::vector<Row>& rows) const;
};

/// A list, and the member of an operation that holds it.
template <typename Owner>
struct ListField {
    using Rows = std::vector<ListParameter::Row>;

    ListParameter parameter;
    Rows (*get)(const Owner&);
    /// The rows must have passed `ListParameter::check`.
    void (*set)(Owner&, const Rows&);

    /// `Member` is a vector of a struct with `fields()`, as an operation has. Those are the columns.
    template <auto Member>
    static ListField of(ListParameter parameter)
    {
        using Item = typename std::remove_cvref_t<decltype(Owner{}.*Member)>::value_type;
        const auto read = [](const Owner& owner) {
            Rows rows;
            for (const Item& item : owner.*Member) {
                ListParameter::Row& row = rows.emplace_back();
                for (const Field<Item>& field : Item::fields())
                    row.push_back(field.get(item));
            }
            return rows;
        };
        const auto write = [](Owner& owner, const Rows& rows) {
            (owner.*Member).assign(rows.size(), {});
            for (std::size_t index = 0; index < rows.size(); ++index) {
                for (auto value = rows[index].begin(); const Field<Item>& field : Item::fields())
                    field.set((owner.*Member)[index], *value++);
            }
        };
        for (const Field<Item>& field : Item::fields())
            parameter.columns.push_back(field.parameter);
        return {std::move(parameter), read, write};
    }
};

/// A list parameter, and its rows in one operation.
struct List {
    const ListParameter& parameter;
    std::vector<ListParameter::Row> rows;
};

/// An operation with lists has a table of them, as it has `fields()` for its other parameters.
template <typename Kind>
concept HasLists = requires
{
    Kind::lists();
};

/// In the order of the table.
template <typename Kind>
std::vector<List> listsIn([[maybe_unused]] const Kind& operation)
{
    std::vector<List> lists;
    if constexpr (HasLists<Kind>) {
        for (const ListField<Kind>& field : Kind::lists())
            lists.push_back({field.parameter, field.get(operation)});
    }
    return lists;
}

/// Takes one of `listsIn` with other rows. Throws a Usage error unless they are allowed.
template <typename Kind>
void setListIn([[maybe_unused]] Kind& operation, const List& list)
{
    list.parameter.check(list.rows);
    if constexpr (HasLists<Kind>) {
        for (const ListField<Kind>& field : Kind::lists()) {
            if (&field.parameter == &list.parameter)
                field.set(operation, list.rows);
        }
    }
}

} // namespace satin
