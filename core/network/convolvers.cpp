#include "network/convolvers.h"

namespace satin::network {

std::vector<Convolver> usableConvolvers()
{
    using enum platform::InstructionSet;
    std::vector<Convolver> all = {
#if defined(__x86_64__)
        {"AVX-512 VNNI", Avx512Vnni, convolveWithAvx512, 16},
        {"AVX-VNNI", AvxVnni, convolveWithAvxVnni, 8},
        {"AVX2", Avx2, convolveWithAvx2},
#elif defined(__aarch64__)
        {"NEON", NeonDotProduct, convolveWithNeon},
#endif
        {"plain", Baseline, convolvePlainly}
    };
    std::erase_if(all, [](const Convolver& one) { return !platform::canRun(one.instructions); });
    return all;
}

} // namespace satin::network
