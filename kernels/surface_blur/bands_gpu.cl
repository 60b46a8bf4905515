// The level method on a GPU for 8-bit taps that fit byte_taps_gpu.clh, four rows at a time.
//
// As in levels_gpu.cl, a work-group takes one group of levels in one channel of one tile, and slides column
// sums down it. But it stops only once in each band of four rows, at the window of the band's second row.
// The other rows are one or two "steps" from there, which their pixels must add. A step is a row that enters
// the window and one that leaves. For each band:
//
//   1. as blocks of 4 x 4 taps, the work-items stage the steps, and list the pixels that are in the group;
//   2. as two levels in one strip, they add four steps to their column sums, and store the prefix sums;
//   3. as listed pixels, they take their boxes from those, add their own steps, and write the results.
//
// Where a band has few pixels in the group, each one's steps are summed directly, by SHARES work-items. In a
// "crowded" band, step 2 sums each strip's steps at every level, and leaves a pixel only its window's ends.
//
// A tile's first column lies `planeMarginFor` its radius to the left of its first pixel.

#include "kernels/surface_blur/byte_taps_gpu.clh"
#include "kernels/surface_blur/spans_gpu.clh"

#define STRIP_ITEMS (LANES / 2)
#define ITEMS (STRIPS * STRIP_ITEMS)
#define WORDS (STRIPS * STRIP / 4)
// Each word of a row has a block that enters and one that leaves. A work-item stages both, or one.
#define BLOCKS (2 * WORDS / ITEMS)
#define SHARES 4

typedef struct {
    int4 prefixes[STRIP][ITEMS + 1];         // the spare entry puts a level's columns in different banks
    uint4 columns[2][WORDS];                 // entering and leaving: a word has one column's last four steps
    uint2 steps[BAND_HEIGHT - 1][WORDS + 2]; // those between the band's rows: a word has four columns
    union {
        int2 spans[STRIPS]; // before the first band
        int2 shares[ITEMS];
        int4 stripSteps[BAND_HEIGHT - 1][ITEMS]; // from the box to rows 0, 2 and 3
    };
    ushort pixels[BAND_HEIGHT][WIDEST_BAND_TILE]; // x * LANES + lane
    uint counts[BAND_HEIGHT / 2];                 // of those, in pairs
} LocalMemory;

// NVIDIA's driver takes a few bytes for itself.
STATIC_ASSERT(localMemoryFitsTheHostsLimit, sizeof(LocalMemory) < BAND_LOCAL_BYTES);

typedef struct {
    uint values[4];  // of the step to the band's first row, and of the three after it
    uint2 centres;   // of the band's upper two rows, or with a leaving block its lower two
    uint2 lastCodes; // of the last two steps of the band before
} Block;

typedef struct {
    uint x;
    uint lane;
    int row; // in the band
} Pixel;

// Copies each colour of the rectangle and its margins to a plane, so that one load takes four taps.
kernel void copyToPlanes(BLUR_PARAMETERS, int2 planeSize, global uint* planes)
{
    const Blur blur = BLUR;
    const int word = get_global_id(0), y = get_group_id(1);
    if (word >= planeSize.x)
        return;
    const int2 at = blur.origin - planeMarginFor(blur.radius) + (int2)(4 * word, y);
    global const Sample* row = sourceRow(&blur.source, at.y);
#pragma unroll
    for (int channel = 0; channel < COLOURS; ++channel) {
        uint values = 0;
#pragma unroll
        for (int byte = 0; byte < 4; ++byte)
            values |= (uint)row[sourceColumn(&blur.source, at.x + byte) + channel] << 8 * byte;
        planes[(channel * planeSize.y + y) * planeSize.x + word] = values;
    }
}

// `at` is the block's word in the band's first row. Whatever lies above the planes is not used.
INLINE void fetch(const Blur* blur, global const uint* planes, int pitch, int at, int leaves, Block* block)
{
    const uint first = max(at + (leaves ? -blur->radius - 1 : blur->radius) * pitch, 0);
#pragma unroll
    for (int row = 0; row < 4; ++row)
        block->values[row] = planes[first + row * pitch];
    const uint centre = max(at + 2 * leaves * pitch, 0);
    block->centres = (uint2)(planes[centre], planes[centre + pitch]);
}

// Step 1 for taps. The column sums get only the steps in the bytes of `mask`.
INLINE void stage(const Blur* blur, local LocalMemory* memory, int firstLevel, uint word, int leaves,
                  uint mask, Block* block)
{
    uint codes[4];
#pragma unroll
    for (int row = 0; row < 4; ++row) {
        codes[row] = codesOf(blur, firstLevel, block->values[row], leaves ? -1 : 1);
        if (row > 0)
            ((local uint*)&memory->steps[row - 1][word])[leaves] = codes[row];
    }
    const uint2 last = block->lastCodes;
    const uint2 left = (uint2)(pickBytes(last.x, last.y, 0x5140), pickBytes(codes[0], codes[1], 0x5140));
    const uint2 right = (uint2)(pickBytes(last.x, last.y, 0x7362), pickBytes(codes[0], codes[1], 0x7362));
    memory->columns[leaves][word] = (uint4)(maskedCodes(pickBytes(left.x, left.y, 0x5410), mask),
                                            maskedCodes(pickBytes(left.x, left.y, 0x7632), mask),
                                            maskedCodes(pickBytes(right.x, right.y, 0x5410), mask),
                                            maskedCodes(pickBytes(right.x, right.y, 0x7632), mask));
    block->lastCodes = (uint2)(codes[2], codes[3]);
}

// Step 1 for four pixels from `x`, in a pair of rows. `inside` has the sign bits of those that the tile has.
INLINE void listPixels(local LocalMemory* memory, int firstLevel, int x, uint inside, int pair, uint2 centres)
{
    const uint2 lanes = centres ^ firstLevel * EACH_BYTE;
    // A byte keeps its sign bit only if nothing is subtracted from it, which means that it is below LANES.
    const uint2 found = (SIGN_BITS - ((lanes & (256 - LANES) * EACH_BYTE) >> 1)) & inside;
    if ((found.x | found.y) == 0)
        return;
    const uint places = atomic_add(&memory->counts[pair], pairOf(popcount(found.x), popcount(found.y)));
    local ushort* upper = memory->pixels[2 * pair] + (places & 0xFFFF);
    local ushort* lower = memory->pixels[2 * pair + 1] + (places >> 16);
#pragma unroll
    for (int byte = 0; byte < 4; ++byte) {
        if (found.x & 0x80u << 8 * byte)
            *upper++ = (x + byte) * LANES + (lanes.x >> 8 * byte) % LANES;
        if (found.y & 0x80u << 8 * byte)
            *lower++ = (x + byte) * LANES + (lanes.y >> 8 * byte) % LANES;
    }
}

// The lists are taken as one, the rows with the most steps first: 3, 2, 0 and 1. This is where each ends, if
// the tile has `rows` more rows.
INLINE uint4 listEnds(local const LocalMemory* memory, int rows)
{
    uint4 ends;
    ends.x = rows > 3 ? memory->counts[1] >> 16 : 0;
    ends.y = ends.x + (rows > 2 ? memory->counts[1] & 0xFFFF : 0);
    ends.z = ends.y + (memory->counts[0] & 0xFFFF);
    ends.w = ends.z + (rows > 1 ? memory->counts[0] >> 16 : 0);
    return ends;
}

INLINE Pixel listedPixel(local const LocalMemory* memory, uint4 ends, uint index)
{
    const int row = index < ends.x ? 3 : index < ends.y ? 2 : index < ends.z ? 0 : 1;
    const uint first = index < ends.x ? 0 : index < ends.y ? ends.x : index < ends.z ? ends.y : ends.z;
    const uint listed = memory->pixels[row][index - first];
    const Pixel pixel = {listed / LANES, listed % LANES, row};
    return pixel;
}

// The first column of its window.
INLINE uint leftOf(const Blur* blur, Pixel pixel)
{
    return pixel.x + planeMarginFor(blur->radius) - blur->radius;
}

// Step 2, for `lane` and the next.
INLINE void updateColumns(const Blur* blur, local const uint4* columns, int lane, int sign, int4* sums)
{
#pragma unroll
    for (int column = 0; column < STRIP; ++column) {
        const uint4 four = columns[column / 4];
        const uint codes[4] = {four.x, four.y, four.z, four.w};
        sums[column] =
            (int4)(withTaps(blur, sums[column].lo, codes[column % 4], codeOfLane(blur, lane), sign),
                   withTaps(blur, sums[column].hi, codes[column % 4], codeOfLane(blur, lane + 1), sign));
    }
}

INLINE int2 withStep(const Blur* blur, int2 sums, uint2 codes, uint mask, int level)
{
    sums = withTaps(blur, sums, maskedCodes(codes.x, mask), level, 1);
    return withTaps(blur, sums, maskedCodes(codes.y, mask), level, -1);
}

// The steps between the box and a pixel's window, in one share of its columns.
INLINE int2 shareOfSteps(const Blur* blur, local const LocalMemory* memory, Pixel pixel, uint share)
{
    const int level = codeOfLane(blur, pixel.lane);
    const uint side = sideOf(blur), left = leftOf(blur, pixel);
    const uint first = left + side * share / SHARES, end = left + side * (share + 1) / SHARES;
    // All work-items take as many words, which leaves each from one to eight columns for the last two.
    // A share has more than four columns, since the host sends no radius below ten.
    const int words = (side / SHARES - 1) / 4;
    const ulong lastMask = ~0ul >> (64 - 8 * (end - (first / 4 + words) * 4));
    int2 sums = 0;
#pragma unroll 1
    for (int step = min(pixel.row, 1); step < max(pixel.row, 1); ++step) {
        local const uint2* codes = memory->steps[step] + first / 4;
        sums = withStep(blur, sums, codes[0], ~0u << first % 4 * 8, level);
        sums = withStep(blur, sums, codes[words], (uint)lastMask, level);
        sums = withStep(blur, sums, codes[words + 1], lastMask >> 32, level);
#pragma unroll 4
        for (int word = 1; word < words; ++word)
            sums = withStep(blur, sums, codes[word], ~0u, level);
    }
    return sums;
}

// Step 2 in a crowded band, for `lane` and the next.
INLINE void sumStripSteps(const Blur* blur, local LocalMemory* memory, uint item, int lane)
{
    int4 sums = 0;
#pragma unroll
    for (int step = 0; step < BAND_HEIGHT - 1; ++step) {
        local const uint2* codes = memory->steps[step] + item / STRIP_ITEMS * (STRIP / 4);
        if (step == 1)
            sums = 0;
#pragma unroll
        for (int word = 0; word < STRIP / 4; ++word)
            sums = (int4)(withStep(blur, sums.lo, codes[word], ~0u, codeOfLane(blur, lane)),
                          withStep(blur, sums.hi, codes[word], ~0u, codeOfLane(blur, lane + 1)));
        memory->stripSteps[step][item] = sums;
    }
}

// A pixel's steps from the nearest edge of a strip to the column `x`. They lie in half a strip: two words.
INLINE int2 stepsFromEdge(const Blur* blur, local const LocalMemory* memory, Pixel pixel, uint x)
{
    const int level = codeOfLane(blur, pixel.lane);
    const bool isBeforeEdge = x % STRIP >= STRIP / 2;
    const ulong mask = (~0ul << x % 8 * 8) ^ (isBeforeEdge ? 0 : ~0ul);
    int2 sums = 0;
#pragma unroll 1
    for (int step = min(pixel.row, 1); step < max(pixel.row, 1); ++step) {
        local const uint2* codes = memory->steps[step] + x / 8 * 2;
        sums = withStep(blur, sums, codes[0], (uint)mask, level);
        sums = withStep(blur, sums, codes[1], mask >> 32, level);
    }
    return isBeforeEdge ? -sums : sums;
}

// Adds a pixel's lane of `totals`, in the strips from `first` to just before `end`. Those are as many as a
// window has whole strips, or one more.
INLINE int2 withStrips(const Blur* blur, int2 sums, local const int4* totals, Pixel pixel, uint first,
                       uint end)
{
    local const int2* own = (local const int2*)totals + first * LANES + pixel.lane;
    const int strips = sideOf(blur) / STRIP;
#pragma unroll 4
    for (int strip = 0; strip < strips; ++strip)
        sums += own[strip * LANES];
    if (first + strips < end)
        sums += own[strips * LANES];
    return sums;
}

// The steps between the box and the window of the pixel at `index` in the lists.
INLINE int2 stepSums(const Blur* blur, local const LocalMemory* memory, Pixel pixel, uint index,
                     bool isCrowded)
{
    int2 sums = 0;
    if (isCrowded) {
        const uint left = leftOf(blur, pixel), end = left + sideOf(blur);
        sums = stepsFromEdge(blur, memory, pixel, end) - stepsFromEdge(blur, memory, pixel, left);
        sums = withStrips(blur, sums, memory->stripSteps[max(pixel.row - 1, 0)], pixel,
                          (left + STRIP / 2) / STRIP, (end + STRIP / 2) / STRIP);
    } else {
        for (int share = 0; share < SHARES; ++share)
            sums += memory->shares[index * SHARES + share];
    }
    return pixel.row == 0 ? -sums : sums;
}

// Prefix sums start afresh in each strip, so the last of each strip that the box crosses is added.
INLINE int2 boxSums(const Blur* blur, local const LocalMemory* memory, Pixel pixel)
{
    const uint left = leftOf(blur, pixel) - 1, right = left + sideOf(blur);
    const int2 ends =
        ((local const int2*)memory->prefixes[right % STRIP])[right / STRIP * LANES + pixel.lane] -
        ((local const int2*)memory->prefixes[left % STRIP])[left / STRIP * LANES + pixel.lane];
    return withStrips(blur, ends, memory->prefixes[STRIP - 1], pixel, left / STRIP, right / STRIP);
}

// Launched with ITEMS work-items. A tile's width is whole words.
kernel void blurBands(BLUR_PARAMETERS, int2 tileSize, int groups, global const int2* spans, int2 planeSize,
                      global const uint* planes)
{
    const Blur blur = BLUR;
    local LocalMemory memory;
    const uint item = get_local_id(0), strip = item / STRIP_ITEMS;
    const int group = get_group_id(0) / COLOURS, channel = get_group_id(0) % COLOURS;
    const int firstLevel = group * LANES;
    const int2 at = tileOrigin(tileSize), size = min(tileSize, blur.size - at);

    if (item < STRIPS)
        memory.spans[item] = spans[spansOf(channel, groups) + group * STRIPS + item];
    if (item < BAND_HEIGHT / 2)
        memory.counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // The first rows of the first and the last band, for the tile and for the windows that cover this strip.
    const int side = sideOf(&blur), margin = planeMarginFor(blur.radius);
    const int2 bands = joinedSpans(memory.spans, 0, STRIPS - 1) & -BAND_HEIGHT;
    const int served = (margin + blur.radius + STRIP - 1) / STRIP;
    const int2 stripBands = joinedSpans(memory.spans, (int)strip - served, strip) & -BAND_HEIGHT;
    // The bands after `start` fill the window, with a few steps too many, which are masked.
    const int filling = (side + BAND_HEIGHT - 1) & -BAND_HEIGHT;
    const int start = stripBands.x - filling;

    // This work-item's blocks lie in its own strip.
    const uint word = strip * (STRIP / 4) + item % (STRIP / 4);
    const int firstLeaves = item % STRIP_ITEMS / (STRIP / 4);
    const int x = 4 * word - margin;
    const uint inside = x < 0 ? 0 : (ulong)SIGN_BITS >> 8 * clamp(x + 4 - size.x, 0, 4);
    const int pitch = planeSize.x;
    const int top = (channel * planeSize.y + margin + at.y) * pitch + min(at.x / 4 + (int)word, pitch - 1);

    int4 sums[STRIP] = {0};
    Block blocks[BLOCKS] = {0};
    for (int y = bands.x - filling - BAND_HEIGHT; y <= bands.y; y += BAND_HEIGHT) {
        const bool isFull = y >= stripBands.x && y <= stripBands.y;
#pragma unroll
        for (int index = 0; index < BLOCKS; ++index) {
            const int leaves = firstLeaves + index;
            if (y + BAND_HEIGHT < (leaves ? stripBands.x : start) || y > stripBands.y)
                continue;
            const uint mask = !leaves && y == start + BAND_HEIGHT ? ~0u << 8 * (filling - side) : ~0u;
            const uint2 centres = blocks[index].centres;
            stage(&blur, &memory, firstLevel, word, leaves, mask, &blocks[index]);
            // A band ahead, so that the latency is hidden.
            fetch(&blur, planes, pitch, top + (y + BAND_HEIGHT) * pitch, leaves, &blocks[index]);
            if (isFull)
                listPixels(&memory, firstLevel, x, inside, leaves, centres);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        const int lane = item % STRIP_ITEMS * 2;
        if (y > start && y <= stripBands.y)
            updateColumns(&blur, memory.columns[0] + strip * (STRIP / 4), lane, 1, sums);
        // No window is full yet.
        if (y < bands.x) {
            barrier(CLK_LOCAL_MEM_FENCE);
            continue;
        }
        const uint4 ends = listEnds(&memory, size.y - y);
        const bool isCrowded = ends.z > ITEMS / SHARES;
        // Each band gives the first pixels, which take the longest, to another warp.
        const uint turn = (item + y * (32 / BAND_HEIGHT)) % ITEMS;
        if (isCrowded && isFull)
            sumStripSteps(&blur, &memory, item, lane);
        if (!isCrowded && turn / SHARES < ends.z)
            memory.shares[turn] =
                shareOfSteps(&blur, &memory, listedPixel(&memory, ends, turn / SHARES), turn % SHARES);
        if (isFull && y > stripBands.x)
            updateColumns(&blur, memory.columns[1] + strip * (STRIP / 4), lane, -1, sums);
        if (isFull && ends.w > 0) {
            int4 prefix = 0;
#pragma unroll
            for (int column = 0; column < STRIP; ++column)
                memory.prefixes[column][item] = prefix += sums[column];
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        if (item < BAND_HEIGHT / 2)
            memory.counts[item] = 0;
        for (uint index = turn; index < ends.w; index += ITEMS) {
            const Pixel pixel = listedPixel(&memory, ends, index);
            int2 window = boxSums(&blur, &memory, pixel);
            if (index < ends.z)
                window += stepSums(&blur, &memory, pixel, index, isCrowded);
            storeResult(&blur, at.x + pixel.x, at.y + y + pixel.row, channel,
                        meanOf(&blur, window, firstLevel, pixel.lane));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
