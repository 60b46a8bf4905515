#pragma once

// The one place that asks the processor what it can do. All vector code is chosen by its answer. Any thread
// may call.

namespace satin::platform {

enum class InstructionSet {
    Baseline, ///< What every processor of the architecture has.
    Avx2,     ///< With BMI, BMI2 and FMA.
    AvxVnni,
    Avx512Vnni, ///< With BW, DQ and VL.
    NeonDotProduct,
};

/// Whether both the processor and the operating system support it. It costs no more than a call.
bool canRun(InstructionSet set);

} // namespace satin::platform
