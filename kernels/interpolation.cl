// The level method at 16 bits: a result from the window's sums at the levels below and above the centre.
// core/filter/level_interpolation.h is the same, step for step; docs/definitions.md has the proof.

#define MEAN_BITS 4
#define SHARE_BITS 10
#define SAFE_ERROR 250
#define WIDEST_GAP 768
#define UNSAFE (-1)

// The exact floor of a quotient below 2^20, which a float estimates to within a half.
INLINE int smallQuotient(long numerator, long denominator)
{
    const int estimate = (int)((float)numerator / (float)denominator);
    const long rest = numerator - estimate * denominator;
    return estimate + (rest >= denominator) - (rest < 0);
}

// `below` and `above` each hold the sum of weights and the sum of weight times value.
// Gives UNSAFE where the result might be more than one 8-bit level off: the caller must then sum directly.
INLINE int interpolateLevels(const Job* job, int centre, long2 below, long2 above)
{
    const int spacing = 1 << job->levelShift;
    const int past = centre & (spacing - 1);
    const int low = smallQuotient(below.y << MEAN_BITS, below.x);
    const int high = smallQuotient(above.y << MEAN_BITS, above.x);
    if (high - low > min(WIDEST_GAP, 6 * spacing) << MEAN_BITS)
        return UNSAFE;

    const long weight = (spacing - past) * below.x + past * above.x;
    const int share = smallQuotient((past * above.x) << SHARE_BITS, weight);
    const int mean = low + (((high - low) * share) >> SHARE_BITS);

    // The true mean rises with the centre, so it lies between `low` and `high`.
    if (max(mean - low, high - mean) > SAFE_ERROR << MEAN_BITS) {
        // Failing that, bound what the taps at the weight's three corners can have added.
        const int drift = max(abs((low >> MEAN_BITS) - centre), abs((high >> MEAN_BITS) - centre));
        const long lever = job->peak + job->slope * (2 * spacing + drift + 1);
        const long taps = sideOf(job) * sideOf(job) * (WEIGH_ALPHA ? 255 : 1);
        if (taps * past * (spacing - past) * lever > SAFE_ERROR * weight)
            return UNSAFE;
    }
    return (mean + (1 << (MEAN_BITS - 1))) >> MEAN_BITS;
}
