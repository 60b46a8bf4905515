// The last step of the level method on a CPU at 16 bits: direct sums for the few samples where interpolation
// was not safe. A vector holds sixteen taps of one row of the window.

INLINE long totalOf(long8 lanes)
{
    const long4 four = lanes.lo + lanes.hi;
    return four.x + four.y + four.z + four.w;
}

INLINE void addSixteen(const Tile* tile, int form, LaneSums* sums, long at, short16 centres, short16 limits)
{
    const Taps taps = tapsOf(load_Sample16(tile->values + at),
                             WEIGH_ALPHA ? load_Sample16(tile->alphas + at) : (ushort16)0);
    addTaps(form, sums, &taps, centres, limits);
}

INLINE int sumDirectly(const Job* job, const Tile* tile, int form, int x, int y)
{
    // The first vector starts before the window, where the tile has its margin.
    const int vectors = (sideOf(job) + 15) / 16;
    const short16 lanes = (short16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const short16 firstLimits = limitsOf(job, form, lanes >= (short)(tile->margin - 1));
    const short16 limits = limitsOf(job, form, (short)-1);
    const int centre = tile->values[centreOf(job, tile, x, y)];
    const short16 centres = (short)(centre - BIAS);

    WindowSums window = {0, 0};
    LaneSums sums = {0};
    for (int row = 0; row < sideOf(job);) {
        for (const int end = min(row + TAPS_PER_LANE / 2 / vectors, sideOf(job)); row < end; ++row) {
            const long first = (y + row) * tile->pitch + x + 1;
            addSixteen(tile, form, &sums, first, centres, firstLimits);
            for (long vector = 1; vector < vectors; ++vector)
                addSixteen(tile, form, &sums, first + 16 * vector, centres, limits);
            endRow(&sums);
        }
        settle(job, form, &sums, &window);
    }
    return roundedMean64(basesOf(form, centre).s0, totalOf(window.moments), totalOf(window.weights));
}

// Replaces the results of those of eight pixels that are `unsafe`. It is seldom called, and large.
static __attribute__((noinline)) void mendPixels(const Job* job, const Tile* tile, int form, int x, int y,
                                                 int8 unsafe)
{
    for (const int first = x; x < first + 8; ++x) {
        if (((const int*)&unsafe)[x - first] == 0)
            continue;
        tile->results[y * tile->pitch + x] = form == 1         ? sumDirectly(job, tile, 1, x, y)
                                             : form == 2       ? sumDirectly(job, tile, 2, x, y)
                                             : form == 4       ? sumDirectly(job, tile, 4, x, y)
                                             : form == CLIPPED ? sumDirectly(job, tile, CLIPPED, x, y)
                                                               : sumDirectly(job, tile, UNCLIPPED, x, y);
    }
}
