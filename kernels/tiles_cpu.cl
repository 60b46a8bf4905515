// The frame around every CPU-shaped blur. One work-item a core takes tiles from a shared counter, so all
// cores finish together. It copies a tile's channels into planes in its own part of a scratch buffer, has
// the method blur each plane, and interleaves the results. The method's file defines the two functions
// declared below.

// One channel of a tile. The window of the tile's pixel (x, y) has its top left corner at (x + margin, y) of
// `values` and `alphas`, which puts its right edge a multiple of 16 past x. Methods may round the width up to
// 16 and the height up to 2: the planes allow for it.
typedef struct {
    int2 size;
    int pitch;  // of every plane
    int margin; // from 2 to 16
    global Sample* values;
    global Sample* alphas; // as they weigh, from 0 to 255; only with WEIGH_ALPHA
    global Sample* results;
} Tile;

INLINE void prepareScratch(const Job* job, int8 methodArguments, global uchar* scratch);
INLINE void blurPlane(const Job* job, const Tile* tile, int8 methodArguments, global uchar* scratch);

INLINE int centreOf(const Job* job, const Tile* tile, int x, int y)
{
    return (y + job->radius) * tile->pitch + x + tile->margin + job->radius;
}

// Eight weights at once, from differences that have not been multiplied by the slope.
INLINE uint8 weightsOf(const Job* job, int8 differences)
{
    return as_uint8(max(job->peak - as_int8(abs(differences) << (job->slope >> 1)), (int8)0));
}

// Eight means at once, as `roundedMean32`. `moment` need only be right in its low 32 bits, given an
// `estimate`.
INLINE int8 roundedMeans(int8 base, uint8 moment, float8 estimate, int8 weight)
{
    const float8 weights = convert_float8(WEIGH_ALPHA ? max(weight, (int8)1) : weight);
    const int8 quotient = convert_int8(estimate / weights + 65536.5f) - 65536;
    const int8 twiceRest = as_int8(moment - as_uint8(quotient) * as_uint8(weight)) * 2;
    const int8 mean = base + quotient;
    // A true comparison of vectors is -1.
    return mean - (twiceRest + (mean & 1) > weight) + (twiceRest - (mean & 1) < -weight);
}

// Few CPUs convert a vector of 64-bit integers, so this takes them in two parts. They must fit 55 bits.
INLINE float8 floatsOf(long8 numbers)
{
    return convert_float8(as_int8(convert_uint8(as_ulong8(numbers) >> 24))) * 0x1p24f +
           convert_float8(as_int8(convert_uint8(as_ulong8(numbers)) & 0xFFFFFF));
}

// Eight means at once, as `roundedMean64`.
INLINE int8 roundedWideMeans(int8 base, long8 moment, long8 weight)
{
    const float8 estimate = floatsOf(moment) / fmax(floatsOf(weight), (float8)1);
    const int8 mean = convert_int8(estimate + convert_float8(base) + 0.25f);
    // The true mean lies between this one and the next, or just under it.
    const ulong8 product = as_ulong8(weight) * convert_ulong8(as_uint8(mean - base + 65536));
    const long8 twiceRest = 2 * (moment + (weight << 16) - as_long8(product));
    return mean - convert_int8(twiceRest + convert_long8(mean & 1) > weight);
}

// Stores eight results, but for fully transparent pixels, which keep their colour.
INLINE void storeMeans(const Job* job, const Tile* tile, int x, int y, int8 means)
{
    const int centre = centreOf(job, tile, x, y);
    if (WEIGH_ALPHA)
        means = loadWidened(tile->alphas + centre) == 0 ? loadWidened(tile->values + centre) : means;
    store_Sample8(convert_Sample8(means), tile->results + y * tile->pitch + x);
}

INLINE void loadPlane(const Source* source, int2 origin, int2 size, int channel, global Sample* plane,
                      int pitch)
{
    for (int y = 0; y < size.y; ++y, plane += pitch) {
        global const Sample* row = sourceRow(source, origin.y + y) + channel;
        int x = 0;
        for (; origin.x + x < 0; ++x)
            plane[x] = row[0];
        // The last vector may overlap the one before it.
        const int end = min(size.x, source->width - 1 - origin.x);
        for (; x < end && end - 16 + origin.x >= 0 && end >= 16; x += 16) {
            x = min(x, end - 16);
            store_Sample16(channelOf16(row + (origin.x + x) * CHANNELS), plane + x);
        }
        for (; x < size.x; ++x)
            plane[x] = row[sourceColumn(source, origin.x + x)];
    }
}

INLINE void storeTile(const Job* job, int2 at, const Tile* tile, global const Sample* planes, int planeSize)
{
    for (int y = 0; y < tile->size.y; ++y, planes += tile->pitch) {
        global Sample* to = targetPixel(job, at.x, at.y + y);
        int x = 0;
        for (; x + 16 <= tile->size.x; x += 16)
            interleave16(planes + x, planeSize, to + x * CHANNELS);
        for (; x < tile->size.x; ++x) {
            for (int channel = 0; channel < CHANNELS; ++channel)
                to[x * CHANNELS + channel] = planes[channel * planeSize + x];
        }
    }
}

// `layout` is the planes' pitch and size in samples, then the offset of the method's scratch and the size of
// a work-item's whole share in bytes.
kernel void blurTiles(JOB_PARAMETERS, int2 tileSize, int4 layout, int8 methodArguments, global uchar* scratch,
                      global int* nextTile)
{
    const Job job = JOB;
    scratch += get_global_id(0) * layout.w;
    global Sample* planes = (global Sample*)scratch;
    const int planeSize = layout.y;
    global Sample* results = planes + 2 * planeSize;
    prepareScratch(&job, methodArguments, scratch + layout.z);

    const int2 tiles = (job.size + tileSize - 1) / tileSize;
    for (int index = atomic_inc(nextTile); index < tiles.x * tiles.y; index = atomic_inc(nextTile)) {
        const int2 at = (int2)(index % tiles.x, index / tiles.x) * tileSize;
        const int beyond = (sideOf(&job) + 15) & ~15;
        Tile tile = {min(tileSize, job.size - at), layout.x, beyond - sideOf(&job) + 1, planes,
                     planes + planeSize,           results};
        const int2 corner = job.origin + at - (int2)(job.radius + tile.margin, job.radius);
        const int2 reach = (int2)(((tile.size.x + 15) & ~15) + beyond, tile.size.y + sideOf(&job));

        if (HAS_ALPHA)
            loadPlane(&job.source, job.origin + at, tile.size, COLOURS, results + COLOURS * planeSize,
                      tile.pitch);
        if (WEIGH_ALPHA)
            loadPlane(&job.source, corner, reach, COLOURS, tile.alphas, tile.pitch);
        for (int y = 0; WEIGH_ALPHA && DEPTH == 16 && y < reach.y; ++y) {
            for (global Sample *alphas = tile.alphas + y * tile.pitch, *end = alphas + reach.x; alphas < end;
                 alphas += 8)
                store_Sample8(convert_Sample8(as_uint8(loadWidened(alphas) + 256) / 257), alphas);
        }
        for (int channel = 0; channel < COLOURS; ++channel, tile.results += planeSize) {
            loadPlane(&job.source, corner, reach, channel, tile.values, tile.pitch);
            blurPlane(&job, &tile, methodArguments, scratch + layout.z);
        }
        storeTile(&job, at, &tile, results, planeSize);
    }
}
