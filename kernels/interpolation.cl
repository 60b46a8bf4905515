// The level method at 16 bits: a result from the window's sums at the levels below and above the centre.
// core/surface_blur/level_interpolation.h is the same, step for step; docs/definitions.md has the proof.
//
// The host defines PIXELS as 8 to finish a vector of pixels at a time, or as 1.

#define SHARE_BITS 10
#define SAFE_ERROR 250
#define UNSAFE (-1)

#if PIXELS == 8
typedef int8 Ints;
#define convert_Ints convert_int8
#define convert_Floats convert_float8
#define as_Ints as_int8
#define as_Uints as_uint8
#else
typedef int Ints;
#define convert_Ints convert_int
#define convert_Floats convert_float
#define as_Ints as_int
#define as_Uints as_uint
#endif

// A sum in which alpha has multiplied each tap, on the scale of one without alpha.
INLINE int overAlpha(long sum)
{
    return (int)((ulong)(sum + 127 + (255L << 32)) / 255);
}

INLINE Ints sizeOf(Ints number)
{
    return as_Ints(abs(number));
}

// The floor of `(numerator << bits) / denominator`, which must be within 2^19. A float's quotient rounds to
// that or to one more on any device, and the sign of the remainder tells which.
INLINE Ints ratio(Ints numerator, int bits, Ints denominator)
{
    denominator = max(denominator, (Ints)1);
    const Ints nearest =
        convert_Ints(convert_Floats(numerator) * (float)(1 << bits) / convert_Floats(denominator) +
                     1048576.5f) -
        1048576;
    const Ints rest = as_Ints((as_Uints(numerator) << bits) - as_Uints(nearest) * as_Uints(denominator));
    return nearest + (rest >> 31);
}

// The floor of `weight * steps / spacing`, without 64 bits.
INLINE Ints partOf(const Scale* scale, Ints weight, Ints steps)
{
    const int shift = scale->spacingShift;
    return (weight >> shift) * steps + (((weight & ((1 << shift) - 1)) * steps) >> shift);
}

// Gives UNSAFE where the result might be more than one 8-bit level off: the caller must then sum directly.
INLINE Ints interpolateLevels(const Job* job, const Scale* scale, Ints centre, Ints weightBelow,
                              Ints momentBelow, Ints weightAbove, Ints momentAbove)
{
    // Means are counted from the centre.
    const int spacing = 1 << scale->spacingShift;
    const Ints past = STEPS_OF(scale, centre) & (spacing - 1);
    const Ints low = ratio(momentBelow, MOMENT_SHIFT + MEAN_BITS, weightBelow) - (past << MEAN_BITS);
    const Ints high =
        ratio(momentAbove, MOMENT_SHIFT + MEAN_BITS, weightAbove) + ((spacing - past) << MEAN_BITS);
    const Ints upper = partOf(scale, weightAbove, past);
    const Ints weight = upper + partOf(scale, weightBelow, spacing - past);
    const Ints mean = low + (((high - low) * ratio(upper, SHARE_BITS, weight)) >> SHARE_BITS);

    // The true mean rises with the centre, so it lies between `low` and `high`, but for their own errors.
    const int unitBits = MEAN_BITS + scale->shift;
    const Ints room = SAFE_ERROR - (max(sizeOf(mean - low), sizeOf(high - mean)) >> unitBits);
    const Ints apart = max(room, (Ints)0) * (min(weightBelow, weightAbove) >> 8) < scale->doubt;

    // Failing that, bound what the taps at the weight's three corners can have added.
    const int levelBits = 8 + scale->shift;
    const Ints bend = ((((past * (spacing - past)) >> scale->spacingShift) * scale->fall) >> 15) + 6;
    const Ints lever = scale->reach + 2 * spacing + (sizeOf(mean) >> MEAN_BITS) + (1 << levelBits);
    const Ints harm = (bend * lever + (1 << MOMENT_SHIFT)) >> levelBits;
    const Ints bent = (sizeOf(high - low) > (4 * spacing) << MEAN_BITS) |
                      (min(harm + (harm >> 5) + 2, (Ints)(1 << 15)) * (sideOf(job) * sideOf(job)) > weight);

    const Ints change =
        sizeOf(mean) <= scale->stillness ? (Ints)0 : (mean + 1 + (1 << (unitBits - 1))) >> unitBits;
    return (apart & bent) != 0 ? (Ints)UNSAFE : clamp(centre + change, (Ints)0, (Ints)MAXIMUM);
}
