// Exact direct sums of taps of either depth, sixteen to a vector. A weight times a value passes 32 bits, so
// pairs of them are summed twice: as they are, wrapping around, and with the value's high byte alone, which
// tells how often. A lane can take TAPS_PER_LANE taps before it must be settled into 64 bits.
//
// The host picks the first form of weights that applies, and callers pass it as a constant.

// The forms 1, 2 and 4 are for a peak that fits 15 bits, and give the slope. Without alpha, the moments of a
// row of taps about the centre must also fit a lane: then only whole rows are summed twice.
#define IS_SMALL(form) ((form) > 0)
#define BY_ROWS(form) (IS_SMALL(form) && !WEIGH_ALPHA)
// The weight does not fit, but the distance does, less BIAS. The sums take those distances, and also count
// the taps within reach; the weights follow when they are settled.
#define CLIPPED 0
// The same, where every value is within reach.
#define UNCLIPPED (-1)

// Factors are signed: they count from the middle of the range.
#define BIAS 32768
// A tap adds up to 2^15 * 2^7 to a signed sum, and twice that for its alpha. At 8 bits it weighs a twelfth.
#define TAPS_PER_LANE (DEPTH == 8 ? 3072 : WEIGH_ALPHA ? 256 : 511)

// Sixteen taps. Their factor is the value, times alpha if that weighs.
typedef struct {
    uint8 values;
    uint8 factors;       // the low 16 bits, signed
    uint8 coarseFactors; // those over 256, rounded
    uint8 highFactors;   // the rest; only with WEIGH_ALPHA
    uint8 alphas;        // likewise
} Taps;

// The sums of each part of a tap times its weight or distance, and then times -1 where it is within reach.
typedef struct {
    uint8 alphas, factors, coarseFactors, highFactors;
    uint8 rowMoments; // only BY_ROWS
    uint8 reachedAlphas, reachedFactors, reachedHighFactors;
} LaneSums;

typedef struct {
    long8 weights;
    long8 moments;
} WindowSums;

INLINE Taps tapsOf(ushort16 values, ushort16 alphas)
{
    const ushort16 biased = values ^ (ushort)BIAS;
    const ushort16 factors = WEIGH_ALPHA ? biased * alphas : biased;
    // The unsigned product's high half, less BIAS * alpha, and rounded so that the low half may be negative.
    const ushort16 high =
        highProducts(values, alphas) - (alphas >> 1) + ((values * alphas) >> 15 & ~alphas & (ushort)1);
    const Taps taps = {as_uint8(values), as_uint8(factors),
                       as_uint8(roundedProducts(as_short16(factors), (short)128)), as_uint8(high),
                       as_uint8(alphas)};
    return taps;
}

// What `addTaps` takes to weigh the taps where `live` is -1, and to leave out those where it is 0.
INLINE short16 limitsOf(const Job* job, int form, short16 live)
{
    if (form == CLIPPED)
        return live != (short)0 ? (short16)(short)(job->peak / job->slope + 1 - BIAS) : (short16)(short)-BIAS;
    return IS_SMALL(form) ? live & (short)job->peak : live;
}

INLINE uint8 smallWeights(int slope, LaneSums* sums, short16 values, short16 centres, short16 peaks)
{
    const short16 differences = subtractToLimit(values, centres);
    const ushort16 distances = sizesOf(differences);
    ushort16 weights = subtractToZero(as_ushort16(peaks), distances);
    if (slope > 1)
        weights = subtractToZero(weights, distances);
    if (slope > 2)
        weights = subtractToZero(subtractToZero(weights, distances), distances);
    if (!WEIGH_ALPHA)
        sums->rowMoments += multiplyPairs(as_uint8(weights), as_uint8(differences));
    return as_uint8(weights);
}

INLINE uint8 reachedDistances(int form, LaneSums* sums, const Taps* taps, short16 values, short16 centres,
                              short16 limits)
{
    // Of the two ways to order values, one gives the greater without the bias and one the lesser with it.
    const short16 distances = as_short16(max(as_ushort16(taps->values), as_ushort16(centres) ^ (ushort)BIAS) -
                                         as_ushort16(min(values, centres)));
    const uint8 reached = as_uint8(form == CLIPPED ? distances < limits : limits);
    sums->reachedFactors += multiplyPairs(reached, taps->factors);
    if (WEIGH_ALPHA) {
        sums->reachedAlphas += multiplyPairs(reached, taps->alphas);
        sums->reachedHighFactors += multiplyPairs(reached, taps->highFactors);
    } else {
        sums->reachedAlphas = as_uint8(as_ushort16(sums->reachedAlphas) + as_ushort16(reached));
    }
    return as_uint8(distances) & reached;
}

// `centres` are signed.
INLINE void addTaps(int form, LaneSums* sums, const Taps* taps, short16 centres, short16 limits)
{
    const short16 values = as_short16(WEIGH_ALPHA ? taps->values ^ 0x80008000 : taps->factors);
    const uint8 terms = IS_SMALL(form) ? smallWeights(form, sums, values, centres, limits)
                                       : reachedDistances(form, sums, taps, values, centres, limits);
    sums->alphas += multiplyPairs(terms, WEIGH_ALPHA ? taps->alphas : (uint8)0x10001);
    if (!BY_ROWS(form)) {
        sums->factors += multiplyPairs(terms, taps->factors);
        sums->coarseFactors += multiplyPairs(terms, taps->coarseFactors);
    }
    if (WEIGH_ALPHA)
        sums->highFactors += multiplyPairs(terms, taps->highFactors);
}

INLINE void endRow(LaneSums* sums)
{
    sums->factors += sums->rowMoments;
    sums->coarseFactors += as_uint8(as_int8(sums->rowMoments) >> 8);
    sums->rowMoments = 0;
}

INLINE long8 widenedLanes(uint8 lanes)
{
    return convert_long8(as_int8(lanes));
}

// Moves the lanes' sums to the window's.
INLINE void settle(const Job* job, int form, LaneSums* sums, WindowSums* window)
{
    const long8 weights = widenedLanes(sums->alphas);
    const long8 moments = widenedLanes(sums->factors - (sums->coarseFactors << 8)) +
                          widenedLanes(sums->coarseFactors) * 256 + widenedLanes(sums->highFactors) * 65536;
    if (IS_SMALL(form)) {
        window->weights += weights;
        window->moments += moments;
    } else {
        const long weightAtBias = job->peak - job->slope * BIAS;
        const uint8 reached = WEIGH_ALPHA ? sums->reachedAlphas : multiplyPairs(sums->reachedAlphas, 0x10001);
        window->weights -= weightAtBias * widenedLanes(reached) + (weights << (job->slope >> 1));
        window->moments -= weightAtBias * widenedLanes(sums->reachedFactors) +
                           weightAtBias * widenedLanes(sums->reachedHighFactors) * 65536 +
                           (moments << (job->slope >> 1));
    }
    *sums = (LaneSums){0};
}

// What the settled moments are about.
INLINE int8 basesOf(int form, int8 centres)
{
    return BY_ROWS(form) ? centres : (int8)BIAS;
}

// Quicker than settling, for opaque windows that one lane holds: their weights fit 30 bits, so the moments
// are needed only in their low 32 bits, beside an estimate.
typedef struct {
    int8 weights;
    uint8 moments;
    float8 estimates;
} WrappedSums;

INLINE WrappedSums wrappedSumsOf(const Job* job, int form, const LaneSums* sums)
{
    WrappedSums wrapped = {as_int8(sums->alphas), sums->factors,
                           convert_float8(as_int8(sums->coarseFactors)) * 256 +
                               convert_float8(as_int8(sums->factors - (sums->coarseFactors << 8)))};
    if (!IS_SMALL(form)) {
        const int weightAtBias = job->peak - job->slope * BIAS;
        wrapped.weights = -weightAtBias * as_int8(multiplyPairs(sums->reachedAlphas, 0x10001)) -
                          job->slope * wrapped.weights;
        wrapped.moments = (uint)-weightAtBias * sums->reachedFactors - (uint)job->slope * wrapped.moments;
        wrapped.estimates = (float)-weightAtBias * convert_float8(as_int8(sums->reachedFactors)) -
                            (float)job->slope * wrapped.estimates;
    }
    return wrapped;
}

INLINE int8 meansOfWrapped(int form, WrappedSums sums, int8 centres)
{
    if (IS_SMALL(form))
        return roundedMeans(centres, sums.moments, sums.estimates, sums.weights);
    // The estimate is a difference of large numbers, and may be some units off. What it leaves is exact.
    const int8 rough = convert_int8(sums.estimates / convert_float8(sums.weights));
    const uint8 rest = sums.moments - as_uint8(rough) * as_uint8(sums.weights);
    return roundedMeans(BIAS + rough, rest, convert_float8(as_int8(rest)), sums.weights);
}
