// One box sum a level, on a CPU. A vector's lanes are a group of eight consecutive levels.
//
// The kernel walks down a tile. For each group it keeps, for every column, the sum of weights and the moment
// over the window's rows and over all columns up to this one. A pixel's two sums are then the difference of
// two entries in its own level's lane, whatever the radius. The entries may wrap around: only differences
// count.
//
// Columns are kept in strips of 16, and a strip of a group is brought up to date only when a pixel of the
// current row needs it. So the cost follows the levels near each pixel, not those of the whole tile.
//
// With PACKED, both sums share one 64-bit lane and a tap's share comes from a table. The host chooses that at
// 8 bits wherever they fit, which is always without alpha. `methodArguments` is then its `Packing`.

#define LANES 8
#define STRIP 16
// At 16 bits a pixel reads the levels on both sides of it, so groups overlap by one.
#define LEVELS_PER_GROUP (DEPTH == 8 ? LANES : LANES - 1)
// The groups kept at one time: one bit of a mask each. At 16 bits a tile may take several such pages.
#define SLOTS 32
// Room before the masks of present groups, for reading as far back as a window is wide.
#define MARGIN 16

#if PACKED
typedef ulong8 Sums;
#define TABLE_ZERO (256 - LANES)
#define TABLE_SIZE (256 + TABLE_ZERO)
#else
typedef ulong16 Sums; // eight sums of weights, then eight of weight times value
#define TABLE_SIZE 0
#endif
#define WORDS ((int)(sizeof(Sums) / sizeof(ulong)))

// The arrays in a work-item's scratch. core/opencl/cpu_blur.cpp allows for their sizes.
typedef struct {
    int strips;
    int groupPitch;        // from one slot's columns to the next's; odd, to spread them over the cache
    int firstGroup;        // the group in slot 0
    global Sums* table;    // by a value's difference from a group's first level
    global Sums* columns;  // by slot and column
    global Sums* entries;  // by strip and slot: the running sum that entered the strip
    global Sums* carries;  // by slot: the running sum that left the strip advanced last
    global ulong* windows; // the current row's sums, by pixel
    global int* rows;      // by strip and slot: the row that it stands at
    global uint* present;  // by strip of pixels: the slots that occur in the current row
    global uint* needed;   // by strip of columns: the slots that the current row reads
} Walk;

INLINE Walk walkOf(const Job* job, const Tile* tile, global uchar* scratch)
{
    Walk walk;
    walk.strips = (tile->size.x + STRIP - 1) / STRIP + (sideOf(job) + STRIP - 1) / STRIP;
    walk.groupPitch = walk.strips * STRIP + 1;
    walk.firstGroup = 0;
    walk.table = (global Sums*)scratch;
    walk.columns = walk.table + TABLE_SIZE;
    walk.entries = walk.columns + SLOTS * walk.groupPitch;
    walk.carries = walk.entries + SLOTS * walk.strips;
    walk.windows = (global ulong*)(walk.carries + SLOTS);
    walk.rows = (global int*)(walk.windows + walk.strips * STRIP);
    walk.present = (global uint*)(walk.rows + SLOTS * walk.strips) + MARGIN;
    walk.needed = walk.present + walk.strips + MARGIN;
    return walk;
}

INLINE int groupOf(const Job* job, int value)
{
    return DEPTH == 8 ? value / LANES : (uint)(value >> job->levelShift) / LEVELS_PER_GROUP;
}

#if PACKED

INLINE void prepareScratch(const Job* job, int2 packing, global uchar* scratch)
{
    for (int index = 0; index < TABLE_SIZE; ++index) {
        const int8 differences = index - TABLE_ZERO - (int8)(0, 1, 2, 3, 4, 5, 6, 7);
        const int8 weights = max(job->peak - job->slope * as_int8(abs(differences)), 0);
        ((global Sums*)scratch)[index] =
            convert_ulong8(weights) + (as_ulong8(convert_long8(weights * differences)) << packing.x);
    }
}

// What `termOf` needs to know of a group.
typedef global const Sums* Group;

INLINE Group groupIn(const Job* job, const Walk* walk, int slot)
{
    return walk->table + TABLE_ZERO - slot * LANES;
}

// What one tap adds to the sums of a group's levels.
INLINE Sums termOf(const Job* job, Group group, const Tile* tile, long at)
{
    return WEIGH_ALPHA ? group[tile->values[at]] * tile->alphas[at] : group[tile->values[at]];
}

INLINE void finishRow(const Job* job, const Tile* tile, const Walk* walk, int2 packing, int y)
{
    global const Sample* centres = tile->values + centreOf(job, tile, 0, y);
    global const ulong* left = (global const ulong*)walk->columns;
    global const ulong* right = left + sideOf(job) * WORDS;
    const long groupStep = (walk->groupPitch - 1) * WORDS;
    for (long x = 0; x < tile->size.x; x += 8, left += 8 * WORDS, right += 8 * WORDS) {
#pragma unroll
        for (int pixel = 0; pixel < 8; ++pixel) {
            const ulong level = centres[x + pixel];
            const long at = level / LANES * groupStep + level + pixel * WORDS;
            walk->windows[x + pixel] = right[at] - left[at];
        }
    }
    for (int x = 0; x < tile->size.x; x += 8) {
        const ulong8 sums = *(global const ulong8*)(walk->windows + x);
        const int8 weights = convert_int8(sums & ((1UL << packing.x) - 1));
        const int8 coarse = as_int8(convert_uint8(sums >> (packing.x + packing.y)));
        const float8 estimates = convert_float8(coarse) * (float)(1 << packing.y);
        storeMeans(
            job, tile, x, y,
            roundedMeans(loadWidened(centres + x), convert_uint8(sums >> packing.x), estimates, weights));
    }
}

#else

INLINE void prepareScratch(const Job* job, int2 methodArguments, global uchar* scratch) {}

// A group's levels times the slope, in the order that `evenLanes` and `oddLanes` make consecutive.
typedef int8 Group;

INLINE Group groupIn(const Job* job, const Walk* walk, int slot)
{
    const int8 levels = (walk->firstGroup + slot) * LEVELS_PER_GROUP + (int8)(0, 4, 1, 5, 2, 6, 3, 7);
    return (levels << job->levelShift) * job->slope;
}

INLINE Sums termOf(const Job* job, Group group, const Tile* tile, long at)
{
    const uint value = tile->values[at];
    uint8 weights = as_uint8(max(job->peak - as_int8(abs((int)value * job->slope - group)), 0));
    if (WEIGH_ALPHA)
        weights *= (uint)tile->alphas[at];
    const ulong4 low = evenLanes(weights), high = oddLanes(weights);
    return (Sums)(low, high, low * (ulong)value, high * (ulong)value);
}

// The exact result of one pixel, for where interpolation is not safe.
static int sumDirectly(const Job* job, const Tile* tile, int x, int y)
{
    const int side = sideOf(job);
    const int centre = tile->values[centreOf(job, tile, x, y)];
    ulong4 weights = 0, moments = 0;
    for (int column = 0; column < side; column += 8) {
        // Lanes past the window's edge get no weight.
        const int8 peaks = (column + (int8)(0, 1, 2, 3, 4, 5, 6, 7) < side) & job->peak;
        for (int row = 0, at = y * tile->pitch + x + 1 + column; row < side; ++row, at += tile->pitch) {
            const int8 values = loadWidened(tile->values + at);
            uint8 taps = as_uint8(max(peaks - as_int8(abs(values - centre) << (job->slope >> 1)), 0));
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

INLINE long2 windowSums(const Job* job, global const ulong* left)
{
    global const ulong* right = left + sideOf(job) * WORDS;
    return (long2)(right[0] - left[0], right[LANES] - left[LANES]);
}

INLINE void finishRow(const Job* job, const Tile* tile, const Walk* walk, int2 methodArguments, int y)
{
    const int first = centreOf(job, tile, 0, y);
    for (int x = 0; x < tile->size.x; ++x) {
        const int centre = tile->values[first + x];
        const int group = groupOf(job, centre);
        const uint slot = group - walk->firstGroup;
        if (slot >= SLOTS)
            continue;
        global const ulong* left = (global const ulong*)(walk->columns + slot * walk->groupPitch + x) +
                                   ((centre >> job->levelShift) - group * LEVELS_PER_GROUP);
        int mean = centre;
        if (!WEIGH_ALPHA || tile->alphas[first + x] != 0) {
            const long2 sums = windowSums(job, left);
            mean = DEPTH == 8 ? roundedMean64(0, sums.y, sums.x)
                              : interpolateLevels(job, centre, sums, windowSums(job, left + 1));
            if (DEPTH == 16 && mean == UNSAFE)
                mean = sumDirectly(job, tile, x, y);
        }
        tile->results[y * tile->pitch + x] = mean;
    }
}

#endif

INLINE uint8 slotBits(const Job* job, const Walk* walk, global const Sample* values)
{
    const uint8 levels = as_uint8(loadWidened(values)) >> (DEPTH == 8 ? 0 : job->levelShift);
    const uint8 slots = levels / LEVELS_PER_GROUP - (DEPTH == 8 ? 0 : (uint)walk->firstGroup);
    return DEPTH == 8 ? (uint8)1 << slots : ((uint8)1 << slots) & as_uint8(slots < SLOTS);
}

// Notes which slots each strip must have for row `y`, and tells whether there are any.
INLINE bool findNeeds(const Job* job, const Tile* tile, const Walk* walk, int y)
{
    global const Sample* centres = tile->values + centreOf(job, tile, 0, y);
    uint any = 0;
    for (int x = 0; x < tile->size.x; x += STRIP) {
        const uint8 eight = slotBits(job, walk, centres + x) | slotBits(job, walk, centres + x + 8);
        const uint4 four = eight.lo | eight.hi;
        const uint2 two = four.lo | four.hi;
        any |= walk->present[x / STRIP] = two.x | two.y;
    }
    const int reach = (sideOf(job) + STRIP - 1) / STRIP;
    for (int strip = 0; strip < walk->strips; strip += 8) {
        uint8 needed = 0;
        for (int back = 0; back <= reach; ++back)
            needed |= load_uint8(walk->present + strip - back);
        store_uint8(needed, walk->needed + strip);
    }
    return any != 0;
}

// Takes the last `rows` rows of the window at `y` into one strip of one slot. With `slide`, as many old rows
// leave; without, the strip starts afresh.
INLINE void advanceStrip(const Job* job, const Tile* tile, const Walk* walk, int strip, int slot, int y,
                         int rows, bool slide)
{
    const Group group = groupIn(job, walk, slot);
    const long back = sideOf(job) * tile->pitch;
    const long first = (y + sideOf(job) - rows) * tile->pitch + strip * STRIP;
    global Sums* columns = walk->columns + slot * walk->groupPitch + strip * STRIP;
    global Sums* entry = walk->entries + strip * SLOTS + slot;

    const Sums carry = walk->carries[slot];
    Sums change = slide ? carry - *entry : carry;
    *entry = carry;
#pragma unroll 4
    for (int column = 0; column < STRIP; ++column) {
        for (long row = 0, at = first + column; row < rows; ++row, at += tile->pitch)
            change += slide ? termOf(job, group, tile, at) - termOf(job, group, tile, at - back)
                            : termOf(job, group, tile, at);
        columns[column] = slide ? columns[column] + change : change;
    }
    walk->carries[slot] = columns[STRIP - 1];
}

INLINE void advanceRow(const Job* job, const Tile* tile, const Walk* walk, int y)
{
    for (int strip = 0; strip < walk->strips; ++strip) {
        for (uint needed = walk->needed[strip]; needed != 0; needed &= needed - 1) {
            const int slot = 31 - clz(needed & -needed);
            global int* row = walk->rows + strip * SLOTS + slot;
            const int behind = y - *row;
            *row = y;
            if (behind == 1)
                advanceStrip(job, tile, walk, strip, slot, y, 1, true);
            else if (behind <= job->radius)
                advanceStrip(job, tile, walk, strip, slot, y, behind, true);
            else
                advanceStrip(job, tile, walk, strip, slot, y, sideOf(job), false);
        }
    }
}

// The lowest and the highest group that the tile's pixels can be in.
INLINE int2 groupRange(const Job* job, const Tile* tile)
{
    if (DEPTH == 8)
        return (int2)(0, SLOTS - 1);
    Sample16 low = MAXIMUM, high = 0;
    for (int y = 0; y < tile->size.y; ++y) {
        for (int x = 0; x < tile->size.x; x += 16) {
            const Sample16 values = load_Sample16(tile->values + centreOf(job, tile, x, y));
            low = min(low, values);
            high = max(high, values);
        }
    }
    int2 range = (int2)(MAXIMUM, 0);
    for (int lane = 0; lane < 16; ++lane)
        range = (int2)(min(range.x, (int)((Sample*)&low)[lane]), max(range.y, (int)((Sample*)&high)[lane]));
    return (int2)(groupOf(job, range.x), groupOf(job, range.y));
}

INLINE void blurPlane(const Job* job, const Tile* tile, int2 methodArguments, global uchar* scratch)
{
    Walk walk = walkOf(job, tile, scratch);
    for (int strip = -MARGIN; strip < walk.strips + MARGIN; ++strip)
        walk.present[strip] = 0;
    for (int slot = 0; slot < SLOTS; ++slot)
        walk.carries[slot] = 0;

    const int2 groups = groupRange(job, tile);
    for (walk.firstGroup = groups.x; walk.firstGroup <= groups.y; walk.firstGroup += SLOTS) {
        for (int index = 0; index < SLOTS * walk.strips; ++index)
            walk.rows[index] = -sideOf(job);
        for (int y = 0; y < tile->size.y; ++y) {
            if (findNeeds(job, tile, &walk, y)) {
                advanceRow(job, tile, &walk, y);
                finishRow(job, tile, &walk, methodArguments, y);
            }
        }
    }
}
