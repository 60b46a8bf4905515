#include "platform/processor.h"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

namespace satin::platform {
namespace {

bool askProcessorFor(InstructionSet set)
{
    switch (set) {
    case InstructionSet::Baseline:
        return true;
#if defined(__x86_64__)
    case InstructionSet::Avx2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    case InstructionSet::AvxVnni: {
        // Clang 14's built-in has no name for this one.
        constexpr unsigned avxVnniBit = 1 << 4;
        unsigned features = 0;
        unsigned unused = 0;
        return __builtin_cpu_supports("avx2") &&
               __get_cpuid_count(7, 1, &features, &unused, &unused, &unused) != 0 &&
               (features & avxVnniBit) != 0;
    }
    case InstructionSet::Avx512Vnni:
        return __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               askProcessorFor(InstructionSet::Avx2);
#elif defined(__aarch64__)
    case InstructionSet::NeonDotProduct:
        return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#endif
    default:
        return false;
    }
}

} // namespace

bool canRun(InstructionSet set)
{
    static const unsigned supported = [] {
        unsigned bits = 0;
        for (unsigned each = 0; each <= static_cast<unsigned>(InstructionSet::NeonDotProduct); ++each)
            bits |= static_cast<unsigned>(askProcessorFor(static_cast<InstructionSet>(each))) << each;
        return bits;
    }();
    return (supported >> static_cast<unsigned>(set) & 1) != 0;
}

} // namespace satin::platform
