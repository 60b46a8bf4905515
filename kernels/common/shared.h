#pragma once

// What a header needs to compile as both C++ and OpenCL C, so that the host and a kernel take their
// constants, layouts and integer arithmetic from one place. Such a header ends in .h, and looks like this:
//
//     #pragma once
//
//     #include "kernels/common/shared.h"
//
//     SATIN_SHARED_BEGIN
//
//     SATIN_CONSTANT(FULL_GAIN, 256);
//
//     SATIN_STRUCT(GainArguments) {
//         int gain;
//     };
//     SATIN_KERNEL_ARGUMENT(GainArguments);
//
//     SATIN_FUNCTION int gained(GainArguments arguments, int value)
//     {
//         return (int)((Int64)value * arguments.gain / FULL_GAIN);
//     }
//
//     SATIN_SHARED_END
//
// C++ finds these names in `satin::kernels`. Keep to what both languages have:
//
// - The types are int, uint, Int64 and UInt64, and structs of them. lanes.h adds floats.
// - min, max and clamp take arguments of one type. Cast the result of abs, which is unsigned in OpenCL C.
// - SATIN_ARRAY declares an array, and SATIN_UNROLL unrolls a loop of up to 16 steps.
// - SATIN_KEEP_LOOP forbids that, and SATIN_INDEPENDENT says that no step reads what another writes.
// - SATIN_LOCAL is for a function that C++ compiles for several instruction sets. Each file gets its own.
// - A constant is an int. It can size an array, but #if cannot see it.
// - A pointer parameter points to private memory, unless it is marked SATIN_GLOBAL.
// - The host's -D definitions, such as DEPTH, do not exist in C++. Take them as parameters.
// - SATIN_KERNEL_ARGUMENT lets `opencl::Kernel` pass a struct by value. Every member must be 32 bits wide,
//   or a struct of such members: only then is the layout the same on the host and on every device.

// Any other request would have Clang unroll a loop in part, before inlining has made its count a constant.
#define SATIN_CLANG_UNROLL _Pragma("clang loop unroll(full)")
#define SATIN_CLANG_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")

#ifndef __cplusplus

typedef long Int64;
typedef ulong UInt64;

#define SATIN_SHARED_BEGIN
#define SATIN_SHARED_END
#define SATIN_GLOBAL global
#define SATIN_STRUCT(Name)                                                                                   \
    typedef struct Name Name;                                                                                \
    struct Name
#define SATIN_ARRAY(Type, name, count) Type name[count]
#define SATIN_CONSTANT(name, value) enum { name = (value) }
#define SATIN_KERNEL_ARGUMENT(Type) typedef Type Type##ByValue

// A program need not use every function of the files that it includes.
#if defined(MESA)
// Mesa inlines every function itself. Where Clang has done so first, Mesa 25.0 unrolls a loop that copies
// structs into one that computes something else.
#define SATIN_FUNCTION static inline __attribute__((unused))
#elif defined(__clang__)
#define SATIN_FUNCTION static inline __attribute__((always_inline, unused))
#else
#define SATIN_FUNCTION static inline
#endif
#define SATIN_LOCAL SATIN_FUNCTION
#define SATIN_KEEP_LOOP _Pragma("unroll 1")
#if ROW_ITEMS && defined(__clang__) && !PORTABLE
#define SATIN_UNROLL SATIN_CLANG_UNROLL
#define SATIN_INDEPENDENT SATIN_CLANG_INDEPENDENT
#else
#define SATIN_UNROLL _Pragma("unroll")
#define SATIN_INDEPENDENT
#endif

#else

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

namespace satin::kernels {
using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using Int64 = std::int64_t;
using UInt64 = std::uint64_t;
using std::abs;

// By value, as in OpenCL C. A reference to a member would make GCC keep its whole struct in memory, and
// forget which other members are constants.
template <typename Number>
constexpr Number min(Number a, Number b)
{
    return b < a ? b : a;
}

template <typename Number>
constexpr Number max(Number a, Number b)
{
    return a < b ? b : a;
}

template <typename Number>
constexpr Number clamp(Number value, Number least, Number greatest)
{
    return min(max(value, least), greatest);
}
} // namespace satin::kernels

#define SATIN_SHARED_BEGIN namespace satin::kernels {
#define SATIN_SHARED_END }
#define SATIN_GLOBAL
#define SATIN_STRUCT(Name) struct Name
#define SATIN_ARRAY(Type, name, count) Type name[count] // NOLINT(*-avoid-c-arrays,*-macro-parentheses)

// NOLINTNEXTLINE(readability-identifier-naming): constants are in capitals, as in the kernels.
#define SATIN_CONSTANT(name, value) inline constexpr int name = (value)
#define SATIN_KERNEL_ARGUMENT(Type) std::true_type isKernelArgument(std::type_identity<Type>)
// Clang's `flatten` goes only one call deep, and vectors must not cross a call between instruction sets.
#ifdef __clang__
#define SATIN_FUNCTION [[gnu::always_inline]] inline
#else
#define SATIN_FUNCTION inline
#endif
#define SATIN_LOCAL [[gnu::always_inline, maybe_unused]] static inline
#define SATIN_KEEP_LOOP _Pragma("GCC unroll 1")
#ifdef __clang__
#define SATIN_UNROLL SATIN_CLANG_UNROLL
#define SATIN_INDEPENDENT SATIN_CLANG_INDEPENDENT
#else
#define SATIN_UNROLL _Pragma("GCC unroll 16")
#define SATIN_INDEPENDENT _Pragma("GCC ivdep")
#endif

#endif
