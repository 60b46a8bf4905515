// The level method's terms on a CPU at 16 bits, in the steps of level_scale.cl. A tap of each of two rows
// makes a pair, and one vector holds that pair's distances from a group's eight levels.
// level_groups_cpu.cl lists what is defined here.

// Eight weights, then eight moments. With alpha, 128 rows of two taps fit.
typedef uint16 Term;

#if WEIGH_ALPHA
typedef ulong16 Sums;
typedef ulong Sum;
typedef ulong4 End; // the weights of a level and of the next, then their moments
#define load_TwoSums load_ulong2
#else
typedef Term Sums;
typedef uint Sum;
typedef uint4 End;
#define load_TwoSums load_uint2
#endif

#define ABREAST STRIP

typedef struct {
    Scale scale;
    int mendForm;       // for wide_sums_cpu.cl
    short16 levels;     // as pairs, from the group's first
    global uint* pairs; // of the current rows: STRIP of steps, then STRIP of alphas
} Form;

// Values beyond `lowest` and `highest` weigh nothing in the group, and stop there so that steps fit 16 bits.
typedef struct {
    ushort first;
    ushort lowest;
    ushort highest;
} Group;

// Volatile, since spreading a pair over a vector is free from memory, and takes shuffles from a register.
typedef volatile global const uint* Rows;

INLINE Form formOf(int8 arguments, global uchar* table)
{
    const Scale scale = scaleOf(arguments);
    const int8 levels = (int8)(0, 1, 2, 3, 4, 5, 6, 7) << scale.spacingShift;
    const Form form = {scale, arguments.s7, as_short16(pairOf(levels, levels)), (global uint*)table};
    return form;
}

INLINE int rowsPerTerm(const Form* form)
{
    return 128;
}

INLINE void fillTable(const Job* job, const Form* form) {}

INLINE Group groupAt(const Job* job, const Form* form, int index)
{
    const int first = (index * LEVELS_PER_GROUP) << job->levelShift;
    const int last = first + (LEVELS_PER_GROUP << job->levelShift);
    const int beyond = BROAD ? MAXIMUM : (form->scale.reach >> form->scale.shift) + 3;
    const Group group = {first, max(first - beyond, 0), min(last + beyond, MAXIMUM)};
    return group;
}

INLINE ushort16 stepsIn(const Form* form, const Group* group, ushort16 values)
{
    if (BROAD)
        return (values >> 1) - (ushort)(group->first >> 1);
    values = min(max(values, (ushort16)group->lowest), (ushort16)group->highest) - group->first;
    return values << form->scale.shift | (ushort)1;
}

INLINE void storePairs(ushort16 upper, ushort16 lower, global uint* pairs)
{
    ((global uint8*)pairs)[0] = as_uint8(zipLow(upper, lower));
    ((global uint8*)pairs)[1] = as_uint8(zipHigh(upper, lower));
}

INLINE Rows rowsOf(const Form* form, const Tile* tile, const Group* group, long at, long other, int sign)
{
    storePairs(stepsIn(form, group, load_Sample16(tile->values + at)),
               stepsIn(form, group, load_Sample16(tile->values + other)), form->pairs);
    if (WEIGH_ALPHA) {
        storePairs(load_Sample16(tile->alphas + at), load_Sample16(tile->alphas + other) * (ushort)sign,
                   form->pairs + STRIP);
    }
    return form->pairs;
}

INLINE Term termOf(const Form* form, const Rows* rows, int column, int sign)
{
    const uint8 steps = (*rows)[column];
    const short16 distances = as_short16(as_ushort16(steps) - as_ushort16(form->levels));
#if BROAD
    const ushort16 halves = subtractToZero((ushort)(form->scale.peak / 2),
                                           highProducts(sizesOf(distances), (ushort)form->scale.fall));
    const ushort16 weights = halves + halves;
#else
    const ushort16 weights = subtractToZero((ushort)form->scale.peak, sizesOf(distances));
#endif
    const uint8 factors = WEIGH_ALPHA ? (uint8)((*rows)[STRIP + column]) : pairOf(1, sign);
    return (Term)(multiplyPairs(as_uint8(weights), factors),
                  multiplyPairs(as_uint8(roundedProducts(as_short16(weights), distances)), factors));
}

INLINE Sums widened(const Form* form, Term term)
{
#if WEIGH_ALPHA
    return as_ulong16(convert_long16(as_int16(term)));
#else
    return term;
#endif
}

// For 16 centres: their slots, which are SLOTS or more on another page.
INLINE ushort16 slotsOf(const Job* job, int firstGroup, global const Sample* centres)
{
    // A seventh, for every level that there is.
    return highProducts(load_Sample16(centres) >> job->levelShift, (ushort)9363) - (ushort)firstGroup;
}

// Where their lower levels are in a column's sums. On another page, anywhere will do.
INLINE ushort16 placesOf(const Job* job, int firstGroup, global const Sample* centres)
{
    const ushort16 slots = slotsOf(job, firstGroup, centres);
    const ushort16 lanes =
        (load_Sample16(centres) >> job->levelShift) - (slots + (ushort)firstGroup) * (ushort)LEVELS_PER_GROUP;
    return (slots & (ushort)(SLOTS - 1)) * (ushort)(2 * LANES) + lanes;
}

// Volatile, since a lane is read faster from memory than from a register.
INLINE End endOf(global const Sums* columns, const ushort16* places, int column)
{
    global const Sum* weights =
        (global const Sum*)(columns + column * COLUMN_PITCH) + ((volatile const ushort*)places)[column];
    return (End)(load_TwoSums(weights), load_TwoSums(weights + LANES));
}

INLINE void readEnds(const Job* job, global const Sums* columns, int firstGroup, global const Sample* centres,
                     global End* ends)
{
    const ushort16 places = placesOf(job, firstGroup, centres);
#pragma unroll
    for (int column = 0; column < STRIP; ++column)
        ends[column] = endOf(columns, &places, column);
}

INLINE int4 windowSums(global const Sums* columns, const ushort16* places, global const End* leftEnds,
                       int column)
{
    const End sums = endOf(columns, places, column) - leftEnds[column];
#if WEIGH_ALPHA
    return (int4)(overAlpha(sums.x), overAlpha(sums.y), overAlpha(sums.z), overAlpha(sums.w));
#else
    return as_int4(sums);
#endif
}

INLINE void finishPixels(const Job* job, const Tile* tile, const Form* form, global const Sums* columns,
                         int firstGroup, global const End* leftEnds, int x, int y)
{
    const int centre = centreOf(job, tile, x, y);
    const ushort16 places = placesOf(job, firstGroup, tile->values + centre);
    const short16 allOnPage = slotsOf(job, firstGroup, tile->values + centre) < (ushort)SLOTS;
    if (isZero(as_uint8(allOnPage)))
        return;
#pragma unroll 1
    for (int first = 0; first < STRIP; first += 8) {
#define SUMS_AT(column) windowSums(columns, &places, leftEnds, first + (column))
        const int16 left = (int16)(SUMS_AT(0), SUMS_AT(1), SUMS_AT(2), SUMS_AT(3));
        const int16 right = (int16)(SUMS_AT(4), SUMS_AT(5), SUMS_AT(6), SUMS_AT(7));
        const int8 onPage = convert_int8(first == 0 ? allOnPage.lo : allOnPage.hi);
        const int8 centres = loadWidened(tile->values + centre + first);
        int8 means = interpolateLevels(job, &form->scale, centres, (int8)(left.s048c, right.s048c) & onPage,
                                       (int8)(left.s26ae, right.s26ae) & onPage,
                                       (int8)(left.s159d, right.s159d) & onPage,
                                       (int8)(left.s37bf, right.s37bf) & onPage);
        if (WEIGH_ALPHA)
            means = loadWidened(tile->alphas + centre + first) == 0 ? centres : means;
        global Sample* results = tile->results + y * tile->pitch + x + first;
        means = onPage != 0 ? means : loadWidened(results);
        store_Sample8(convert_Sample8(means), results);
        if (!isZero(as_uint8(means == UNSAFE)))
            mendPixels(job, tile, form->mendForm, x + first, y, means == UNSAFE);
    }
}
