#include "operation/list_parameter.h"

#include "base/error.h"

#include <algorithm>

namespace satin {

bool ListParameter::allows(const std::vector<Row>& rows) const
{
    return rows.size() <= mostRows && std::ranges::all_of(rows, [this](const Row& row) {
               return std::ranges::equal(columns, row, &Parameter::allows);
           });
}

void ListParameter::checkCount(std::size_t rowCount) const
{
    if (rowCount > mostRows)
        throw Error(Error::Kind::Usage, Message("list-too-long", "\"%1\" holds %2 entries at most, not %3",
                                                key, mostRows, rowCount));
}

void ListParameter::check(const std::vector<Row>& rows) const
{
    checkCount(rows.size());
    for (const Row& row : rows) {
        if (row.size() != columns.size())
            throw Error(Error::Kind::Usage,
                        Message("list-row", "each entry of \"%1\" needs %2 values", key, columns.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            columns[column].check(row[column]);
    }
}

} // namespace satin
