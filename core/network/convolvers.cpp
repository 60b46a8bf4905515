#include "network/convolvers.h"

#include "platform/machine.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace satin::network {

std::vector<Convolver> usableConvolvers()
{
    std::vector<Convolver> usable;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw"))
        usable.push_back({"AVX-512 VNNI", convolveWithAvx512, 16});
    if (__builtin_cpu_supports("avx2")) {
        // Clang 14 has no name for this one.
        constexpr unsigned avxVnniBit = 1 << 4;
        if (unsigned features = 0, unused = 0;
            __get_cpuid_count(7, 1, &features, &unused, &unused, &unused) != 0 &&
            (features & avxVnniBit) != 0)
            usable.push_back({"AVX-VNNI", convolveWithAvxVnni, 8});
        usable.push_back({"AVX2", convolveWithAvx2});
    }
#elif defined(__aarch64__)
    if (platform::hasArmDotProducts())
        usable.push_back({"NEON", convolveWithNeon});
#endif
    usable.push_back({"plain", convolvePlainly});
    return usable;
}

} // namespace satin::network
