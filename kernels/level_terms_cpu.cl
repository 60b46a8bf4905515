// How levels_cpu.cl holds the sums of a group of eight levels: what a tap adds (a `Term`), the sums
// themselves, one level's share of them (an `End`), and how two ends become a result. The host defines SUMS
// as the cheapest of three forms that a window's sums fit, and passes that form's numbers as `format`.

#define HALVES                                                                                               \
    0 // 8 bits: a 32-bit weight and moment side by side; terms are 16-bit, and format.x rows of them sum
#define PACKED                                                                                               \
    1 // 8 bits: both in one 64-bit word; `format` is the host's `Packing`. Always enough without alpha.
#define WIDE 2 // 64 bits each, and terms are computed, where the others look them up

#define LANES 8
#define STRIP 16
// At 16 bits a pixel reads the levels on both sides of it, so groups overlap by one.
#define LEVELS_PER_GROUP (DEPTH == 8 ? LANES : LANES - 1)
// The groups kept at one time: one bit of a mask each. At 16 bits a tile may take several such pages.
#define SLOTS 32
// Odd, to spread a slot's columns over the cache.
#define COLUMN_PITCH (SLOTS + 1)

INLINE int groupOf(const Job* job, int value)
{
    return DEPTH == 8 ? value / LANES : (uint)(value >> job->levelShift) / LEVELS_PER_GROUP;
}

INLINE int rowsPerTerm(int2 format)
{
    return SUMS == HALVES && !WEIGH_ALPHA ? format.x : INT_MAX;
}

#if SUMS != WIDE

#if SUMS == PACKED
typedef ulong8 Sums;
#else
typedef uint16 Sums;
#endif

#if SUMS == HALVES && !WEIGH_ALPHA
typedef short16 Term;
#define widened(term) as_uint16(convert_int16(term))
#else
typedef Sums Term;
#define widened(term) (term)
#endif

typedef Term Entry;
typedef ulong End;
typedef global const Entry* Group; // a group's terms, by value

#define TABLE_ZERO (256 - LANES)
#define TABLE_SIZE (256 + TABLE_ZERO + 8)

INLINE void fillTable(const Job* job, int2 format, global Entry* table)
{
    for (int index = 0; index < TABLE_SIZE; ++index) {
        const int8 differences = index - TABLE_ZERO - (int8)(0, 1, 2, 3, 4, 5, 6, 7);
        const int8 weights = as_int8(weightsOf(job, differences));
        const ulong8 words = convert_ulong8(weights) + (as_ulong8(convert_long8(weights * differences))
                                                        << (SUMS == PACKED ? format.x : 32));
#if SUMS == PACKED
        table[index] = words;
#elif WEIGH_ALPHA
        table[index] = as_uint16(words);
#else
        table[index] = convert_short16(as_int16(words));
#endif
    }
}

INLINE Group groupIn(const Job* job, global const Entry* table, int firstGroup, int slot)
{
    return table + TABLE_ZERO - slot * LANES;
}

INLINE Term termOf(const Job* job, Group group, const Tile* tile, long at)
{
#if WEIGH_ALPHA
    return group[tile->values[at]] * (uint)tile->alphas[at];
#else
    return group[tile->values[at]];
#endif
}

// The entries of eight columns, each at the level of its centre. Slots and lanes together count the levels.
INLINE ulong8 eightEnds(global const Sums* columns, global const Sample* centres)
{
#define END(column) ((global const End*)(columns + (column)*COLUMN_PITCH))[centres[column]]
    return (ulong8)(END(0), END(1), END(2), END(3), END(4), END(5), END(6), END(7));
}

INLINE void readEnds(const Job* job, global const Sums* columns, int firstGroup, global const Sample* centres,
                     global End* ends)
{
#pragma unroll
    for (int column = 0; column < STRIP; ++column)
        ends[column] = END(column);
}

INLINE void finishPixels(const Job* job, const Tile* tile, global const Sums* columns, int firstGroup,
                         int2 format, global const End* leftEnds, int x, int y)
{
    global const Sample* centres = tile->values + centreOf(job, tile, x, y);
#pragma unroll
    for (int first = 0; first < STRIP; first += 8) {
        const ulong8 right = eightEnds(columns + first * COLUMN_PITCH, centres + first);
        const ulong8 left = load_ulong8(leftEnds + first);
#if SUMS == PACKED
        const ulong8 sums = right - left;
        const int8 weights = convert_int8(sums) & ((1 << format.x) - 1);
        const uint8 moments = convert_uint8(sums >> format.x);
        const float8 estimates =
            convert_float8(as_int8(convert_uint8(sums >> (format.x + format.y)))) * (float)(1 << format.y);
#else
        const uint16 sums = as_uint16(right) - as_uint16(left);
        const int8 weights = as_int8(sums.even);
        const uint8 moments = sums.odd;
        const float8 estimates = convert_float8(as_int8(moments));
#endif
        storeMeans(job, tile, x + first, y,
                   roundedMeans(loadWidened(centres + first), moments, estimates, weights));
    }
}

#else

typedef ulong16 Sums; // eight sums of weights, then eight of weight times value
typedef Sums Term;
typedef Sums Entry;
typedef ulong4 End; // the weights of a level and of the next, then their moments
typedef int8 Group; // its levels' values, in the order that `evenLanes` and `oddLanes` make consecutive

#define widened(term) (term)
#define TABLE_SIZE 0

INLINE void fillTable(const Job* job, int2 format, global Entry* table) {}

INLINE Group groupIn(const Job* job, global const Entry* table, int firstGroup, int slot)
{
    const int8 levels = (firstGroup + slot) * LEVELS_PER_GROUP + (int8)(0, 4, 1, 5, 2, 6, 3, 7);
    return levels << job->levelShift;
}

INLINE Term termOf(const Job* job, Group group, const Tile* tile, long at)
{
    const uint8 value = tile->values[at];
    uint8 weights = weightsOf(job, as_int8(value) - group);
    if (WEIGH_ALPHA)
        weights *= (uint)tile->alphas[at];
    const ulong4 low = evenLanes(weights), high = oddLanes(weights);
    return (Term)(low, high, low * evenLanes(value), high * evenLanes(value));
}

// The exact result of one pixel, for where interpolation is not safe.
static int sumDirectly(const Job* job, const Tile* tile, int x, int y)
{
    const int side = sideOf(job);
    const int centre = tile->values[centreOf(job, tile, x, y)];
    ulong4 weights = 0, moments = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0, at = (y + row) * tile->pitch + x + tile->margin; column < side;
             column += 8, at += 8) {
            // Lanes past the window's edge get no weight.
            const uint8 inside = as_uint8((int8)(0, 1, 2, 3, 4, 5, 6, 7) < side - column);
            const int8 values = loadWidened(tile->values + at);
            uint8 taps = weightsOf(job, values - centre) & inside;
            if (WEIGH_ALPHA)
                taps *= as_uint8(loadWidened(tile->alphas + at));
            weights += evenLanes(taps) + oddLanes(taps);
            moments +=
                evenLanes(taps) * evenLanes(as_uint8(values)) + oddLanes(taps) * oddLanes(as_uint8(values));
        }
    }
    return roundedMean64(0, moments.x + moments.y + moments.z + moments.w,
                         weights.x + weights.y + weights.z + weights.w);
}

// Nothing of use for a centre on another page.
INLINE End endOf(const Job* job, global const Sums* column, int firstGroup, int centre)
{
    const int group = groupOf(job, centre);
    global const ulong* words = (global const ulong*)(column + (uint)(group - firstGroup) % SLOTS) +
                                ((centre >> job->levelShift) - group * LEVELS_PER_GROUP);
    return (End)(load_ulong2(words), load_ulong2(words + LANES));
}

INLINE void readEnds(const Job* job, global const Sums* columns, int firstGroup, global const Sample* centres,
                     global End* ends)
{
    for (int column = 0; column < STRIP; ++column)
        ends[column] = endOf(job, columns + column * COLUMN_PITCH, firstGroup, centres[column]);
}

INLINE void finishPixels(const Job* job, const Tile* tile, global const Sums* columns, int firstGroup,
                         int2 format, global const End* leftEnds, int x, int y)
{
    const int first = centreOf(job, tile, x, y);
    for (int column = 0; column < min(STRIP, tile->size.x - x); ++column) {
        const int centre = tile->values[first + column];
        if ((uint)(groupOf(job, centre) - firstGroup) >= SLOTS)
            continue;
        int mean = centre;
        if (!WEIGH_ALPHA || tile->alphas[first + column] != 0) {
            const long4 sums =
                as_long4(endOf(job, columns + column * COLUMN_PITCH, firstGroup, centre) - leftEnds[column]);
            mean = DEPTH == 8 ? roundedMean64(0, sums.z, sums.x)
                              : interpolateLevels(job, centre, sums.xz, sums.yw);
            if (DEPTH == 16 && mean == UNSAFE)
                mean = sumDirectly(job, tile, x + column, y);
        }
        tile->results[y * tile->pitch + x + column] = mean;
    }
}

#endif
