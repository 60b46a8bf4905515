#include "surface_blur/builtin/byte_sums.h"

#include "kernels/surface_blur/byte_levels.h"

void satin::builtin::sumBytesWithAvx2(kernels::ByteArguments blur, kernels::BytePlane plane,
                                      std::uint8_t* arrays)
{
    kernels::sumBytes(blur, &plane, arrays);
}
