#pragma once

// A parser may answer any bytes with a value or with an `Error`. Anything else is a finding.

#include "base/error.h"

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace satin::test {

template <typename Parse>
auto unlessRefused(const Parse& parse) -> std::optional<decltype(parse())>
{
    try {
        return parse();
    } catch (const Error&) {
        return std::nullopt;
    }
}

inline void require(bool promise)
{
    if (!promise)
        std::abort();
}

inline std::string_view textOf(const std::uint8_t* data, std::size_t size)
{
    return {reinterpret_cast<const char*>(data), size};
}

} // namespace satin::test
