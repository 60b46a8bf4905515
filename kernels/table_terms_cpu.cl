// The level method's terms on a CPU at 8 bits: looked up by a value's difference from a group's first level.
// level_groups_cpu.cl lists what is defined here. The host defines SUMS as the cheapest form that a window's
// sums fit.

// A 32-bit moment and weight side by side. Without alpha, terms are 16-bit.
#define HALVES 0
// Both in one 64-bit word, with the weight in the high bits. Always enough without alpha.
#define PACKED 1
// 64 bits each.
#define WIDE 2

#if SUMS == HALVES
typedef uint16 Sums;
#elif SUMS == PACKED
typedef ulong8 Sums;
#else
typedef ulong16 Sums;
#endif

#if WEIGH_ALPHA
typedef uint16 Term;
#elif SUMS == HALVES
typedef short16 Term;
#else
typedef Sums Term;
#endif

#if SUMS == WIDE
typedef ulong2 End;
#else
typedef ulong End;
#endif

#define ABREAST (sizeof(Term) == 32 ? 8 : 4)
#define TABLE_ZERO (256 - LANES)

typedef struct {
    int rowsPerTerm;
    int weightBits; // these two are the host's `Packing`
    int coarseBits;
    global Term* table;
} Form;

typedef global const Term* Group; // its terms, by value

typedef struct {
    Group group;
    global const Sample* values[2];
    global const Sample* alphas[2];
} Rows;

INLINE Form formOf(int8 arguments, global uchar* table)
{
    const Form form = {arguments.s0, arguments.s1, arguments.s2, (global Term*)table};
    return form;
}

INLINE int rowsPerTerm(const Form* form)
{
    return form->rowsPerTerm;
}

// Two 32-bit lanes as one 64-bit number, of which the low lane is a signed part.
INLINE ulong8 joinedLanes(uint16 lanes)
{
    return (as_ulong8(lanes) ^ 0x80000000UL) - 0x80000000UL;
}

INLINE void fillTable(const Job* job, const Form* form)
{
    for (int index = 0; index < TABLE_ZERO + 256; ++index) {
        const int8 differences = index - TABLE_ZERO - (int8)(0, 1, 2, 3, 4, 5, 6, 7);
        const uint8 weights = weightsOf(job, differences);
        uint16 lanes;
        lanes.even = weights * as_uint8(differences);
        lanes.odd = SUMS == PACKED ? weights << (32 - form->weightBits) : weights;
#if WEIGH_ALPHA
        form->table[index] = lanes;
#elif SUMS == HALVES
        form->table[index] = as_short16(pairOf(as_int8(lanes.lo), as_int8(lanes.hi)));
#else
        form->table[index] = joinedLanes(lanes);
#endif
    }
}

INLINE Group groupAt(const Job* job, const Form* form, int group)
{
    return form->table + TABLE_ZERO - group * LANES;
}

INLINE Rows rowsOf(const Form* form, const Tile* tile, const Group* group, long at, long other, int sign)
{
    const Rows rows = {
        *group, {tile->values + at, tile->values + other}, {tile->alphas + at, tile->alphas + other}};
    return rows;
}

INLINE Term tapOf(const Rows* rows, int row, int column)
{
#if WEIGH_ALPHA
    return rows->group[rows->values[row][column]] * (uint)rows->alphas[row][column];
#else
    return rows->group[rows->values[row][column]];
#endif
}

INLINE Term termOf(const Form* form, const Rows* rows, int column, int sign)
{
    const Term term = tapOf(rows, 0, column);
    return sign == 0 ? term : sign > 0 ? term + tapOf(rows, 1, column) : term - tapOf(rows, 1, column);
}

INLINE Sums widened(const Form* form, Term term)
{
#if SUMS == WIDE
    return as_ulong16(convert_long16(as_int16(term)));
#elif SUMS == PACKED && WEIGH_ALPHA
    return joinedLanes(term);
#elif SUMS == HALVES && !WEIGH_ALPHA
    // The table pairs each lane with the eighth after it, so that no lane has to move.
    return (Sums)(firstOfPairs(as_uint8(term)), as_uint8(as_int8(term) >> 16));
#else
    return term;
#endif
}

// A column's entry at the level of its centre. Slots and lanes together count the levels.
INLINE End endOf(global const Sums* columns, global const Sample* centres, int column)
{
    return ((global const End*)(columns + column * COLUMN_PITCH))[centres[column]];
}

INLINE void readEnds(const Job* job, global const Sums* columns, int firstGroup, global const Sample* centres,
                     global End* ends)
{
#pragma unroll
    for (int column = 0; column < STRIP; ++column)
        ends[column] = endOf(columns, centres, column);
}

INLINE int8 eightMeans(const Form* form, global const Sums* columns, global const Sample* centres,
                       global const End* leftEnds)
{
#define END(column) endOf(columns, centres, column)
#define EIGHT_ENDS END(0), END(1), END(2), END(3), END(4), END(5), END(6), END(7)
#if SUMS == WIDE
    global const ulong* left = (global const ulong*)leftEnds;
    const long16 sums =
        as_long16((ulong16)(EIGHT_ENDS) - (ulong16)(load_ulong8(left), load_ulong8(left + 8)));
    return roundedWideMeans(loadWidened(centres), sums.even, sums.odd);
#elif SUMS == PACKED
    const ulong8 sums = (ulong8)(EIGHT_ENDS)-load_ulong8(leftEnds);
    // A negative moment has borrowed from the weight.
    const int momentBits = 64 - form->weightBits;
    const int8 weights = convert_int8((sums + (1UL << (momentBits - 1))) >> momentBits);
    const float8 estimates =
        convert_float8(as_int8(convert_uint8(sums >> form->coarseBits))) * (float)(1 << form->coarseBits);
    return roundedMeans(loadWidened(centres), convert_uint8(sums), estimates, weights);
#else
    const uint16 sums = as_uint16((ulong8)(EIGHT_ENDS)) - as_uint16(load_ulong8(leftEnds));
    return roundedMeans(loadWidened(centres), sums.even, convert_float8(as_int8(sums.even)),
                        as_int8(sums.odd));
#endif
}

INLINE void finishPixels(const Job* job, const Tile* tile, const Form* form, global const Sums* columns,
                         int firstGroup, global const End* leftEnds, int x, int y)
{
    global const Sample* centres = tile->values + centreOf(job, tile, x, y);
#pragma unroll
    for (int first = 0; first < STRIP; first += 8) {
        storeMeans(job, tile, x + first, y,
                   eightMeans(form, columns + first * COLUMN_PITCH, centres + first, leftEnds + first));
    }
}
