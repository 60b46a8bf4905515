#pragma once

// The discrete cosine transform of eight values, by the factorisation of Arai, Agui and Nakajima (1988). It
// needs only five products because it leaves each frequency scaled: by the root of `dctEnergyScale`.

#include "kernels/common/lanes.h"

SATIN_SHARED_BEGIN

SATIN_CONSTANT(BLOCK, 8);
SATIN_CONSTANT(BLOCK_AREA, BLOCK* BLOCK);

// COS_n is cos(n pi / 16).
#define COS_2 0.923879533f
#define COS_4 0.707106781f
#define COS_6 0.382683432f

// In place, from positions to frequencies.
SATIN_FUNCTION void forwardDct(Lanes* values)
{
    const Lanes sum0 = values[0] + values[7];
    const Lanes sum1 = values[1] + values[6];
    const Lanes sum2 = values[2] + values[5];
    const Lanes sum3 = values[3] + values[4];
    const Lanes difference0 = values[0] - values[7];
    const Lanes difference1 = values[1] - values[6];
    const Lanes difference2 = values[2] - values[5];
    const Lanes difference3 = values[3] - values[4];

    // The even frequencies come from the sums.
    const Lanes outer = sum0 + sum3;
    const Lanes inner = sum1 + sum2;
    const Lanes outerGap = sum0 - sum3;
    const Lanes mixed = (sum1 - sum2 + outerGap) * COS_4;
    values[0] = outer + inner;
    values[4] = outer - inner;
    values[2] = outerGap + mixed;
    values[6] = outerGap - mixed;

    // The odd ones come from the differences, two of which are rotated with three products.
    const Lanes near = difference3 + difference2;
    const Lanes far = difference1 + difference0;
    const Lanes middle = (difference2 + difference1) * COS_4;
    const Lanes common = (near - far) * COS_6;
    const Lanes rotatedNear = near * (COS_2 - COS_6) + common;
    const Lanes rotatedFar = far * (COS_2 + COS_6) + common;
    const Lanes above = difference0 + middle;
    const Lanes below = difference0 - middle;
    values[1] = above + rotatedFar;
    values[7] = above - rotatedFar;
    values[5] = below + rotatedNear;
    values[3] = below - rotatedNear;
}

// In place. It undoes `forwardDct` step by step, but for a factor: the positions come back 8 times as large.
SATIN_FUNCTION void inverseDct(Lanes* values)
{
    const Lanes outer = values[0] + values[4];
    const Lanes inner = values[0] - values[4];
    const Lanes outerGap = values[2] + values[6];
    const Lanes innerGap = (values[2] - values[6]) * (2 * COS_4) - outerGap;
    const Lanes sum0 = outer + outerGap;
    const Lanes sum3 = outer - outerGap;
    const Lanes sum1 = inner + innerGap;
    const Lanes sum2 = inner - innerGap;

    const Lanes above = values[1] + values[7];
    const Lanes below = values[5] + values[3];
    const Lanes rotatedFar = values[1] - values[7];
    const Lanes rotatedNear = values[5] - values[3];
    const Lanes common = (rotatedNear + rotatedFar) * (2 * COS_2);
    const Lanes difference0 = above + below;
    const Lanes difference1 = common - rotatedNear * (2 * (COS_2 + COS_6)) - difference0;
    const Lanes difference2 = (above - below) * (2 * COS_4) - difference1;
    const Lanes difference3 = common - rotatedFar * (2 * (COS_2 - COS_6)) - difference2;

    values[0] = sum0 + difference0;
    values[7] = sum0 - difference0;
    values[1] = sum1 + difference1;
    values[6] = sum1 - difference1;
    values[2] = sum2 + difference2;
    values[5] = sum2 - difference2;
    values[3] = sum3 + difference3;
    values[4] = sum3 - difference3;
}

#ifdef __cplusplus
/// The square of a frequency of `forwardDct`, over the same of the orthonormal transform: 8 for frequency 0,
/// and 16 cos(frequency pi / 16)^2 for the others.
inline float dctEnergyScale(int frequency)
{
    // cos(a)^2 is (1 + cos(2 a)) / 2.
    const SATIN_ARRAY(float, doubledAngles, BLOCK) = {0, COS_2, COS_4, COS_6, 0, -COS_6, -COS_4, -COS_2};
    return 8 * (1 + doubledAngles[frequency]);
}
#endif

SATIN_SHARED_END
