// Direct sums on a CPU, for any depth and any setting: eight pixels of a row to a vector, in 64-bit sums.
// pairs_cpu.cl is three times as fast where it applies.

INLINE void prepareScratch(const Job* job, int8 methodArguments, global uchar* scratch) {}

INLINE void blurEight(const Job* job, const Tile* tile, int x, int y)
{
    const int side = sideOf(job);
    const int8 centres = loadWidened(tile->values + centreOf(job, tile, x, y));
    // A 64-bit lane holds two 32-bit ones, so the even and the odd pixels are summed apart, with no shuffle.
    ulong4 evenWeights = 0, oddWeights = 0, evenMoments = 0, oddMoments = 0;

    for (int row = 0; row < side; ++row) {
        const int first = (y + row) * tile->pitch + x + tile->margin;
        // Without alpha a row's weights reach 201 * 655,350, which fits 32 bits.
        uint8 rowWeights = 0;
        for (int at = first; at < first + side; ++at) {
            const int8 values = loadWidened(tile->values + at);
            uint8 weights = weightsOf(job, values - centres);
            if (WEIGH_ALPHA) {
                weights *= as_uint8(loadWidened(tile->alphas + at));
                evenWeights += evenLanes(weights);
                oddWeights += oddLanes(weights);
            } else {
                rowWeights += weights;
            }
            evenMoments += evenLanes(weights) * evenLanes(as_uint8(values));
            oddMoments += oddLanes(weights) * oddLanes(as_uint8(values));
        }
        evenWeights += evenLanes(rowWeights);
        oddWeights += oddLanes(rowWeights);
    }

#define MEANS(lane)                                                                                          \
    roundedMean64(0, evenMoments.lane, evenWeights.lane), roundedMean64(0, oddMoments.lane, oddWeights.lane)
    storeMeans(job, tile, x, y, (int8)(MEANS(s0), MEANS(s1), MEANS(s2), MEANS(s3)));
}

INLINE void blurPlane(const Job* job, const Tile* tile, int8 methodArguments, global uchar* scratch)
{
    for (int y = 0; y < tile->size.y; ++y) {
        for (int x = 0; x < tile->size.x; x += 8)
            blurEight(job, tile, x, y);
    }
}
