#pragma once

// `vectorised<function>(arguments)` calls a function of plain loops as compiled for the widest vectors that
// pay on this processor. On x86-64 it is compiled twice, for the baseline and for AVX2. On ARM64 the baseline
// has vectors already.

#include "platform/processor.h"

#include <utility>

namespace satin {
namespace detail {

template <auto function>
struct Versions;

// `flatten` pulls the function and what it calls into each version, and so under that version's target.
template <typename Result, typename... Parameters, Result (*function)(Parameters...)>
struct Versions<function> {
    [[gnu::flatten, gnu::noinline]] static Result baseline(Parameters... values)
    {
        return function(std::forward<Parameters>(values)...);
    }

#ifdef __x86_64__
    [[gnu::flatten, gnu::target("avx2,bmi,bmi2,fma")]] static Result avx2(Parameters... values)
    {
        return function(std::forward<Parameters>(values)...);
    }
#endif

    static Result best(Parameters... values)
    {
#ifdef __x86_64__
        if (platform::canRun(platform::InstructionSet::Avx2))
            return avx2(std::forward<Parameters>(values)...);
#endif
        return baseline(std::forward<Parameters>(values)...);
    }
};

} // namespace detail

template <auto function>
inline constexpr auto vectorised = detail::Versions<function>::best;

} // namespace satin
