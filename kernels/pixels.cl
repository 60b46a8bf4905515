// What every program starts with: the pixel format, and an image in a buffer.
//
// The host defines DEPTH (8 or 16) and CHANNELS (1 to 4), and PORTABLE as 1 to keep to plain OpenCL C 1.2.

#define COLOURS (CHANNELS < 3 ? 1 : 3)
#define HAS_ALPHA (CHANNELS % 2 == 0)
#define MAXIMUM ((1 << DEPTH) - 1)

#if DEPTH == 8
typedef uchar Sample;
#else
typedef ushort Sample;
#endif

#ifdef __clang__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

// Interleaved pixels. `pitch` counts the samples from one row to the next.
typedef struct {
    global const Sample* samples;
    int width;
    int height;
    int pitch;
} Source;

#define SOURCE_PARAMETERS                                                                                    \
    global const Sample *sourceBuffer, ulong sourceOffset, int2 sourceSize, int sourcePitch
#define SOURCE                                                                                               \
    {                                                                                                        \
        sourceBuffer + sourceOffset, sourceSize.x, sourceSize.y, sourcePitch                                 \
    }

// Beyond the border, the edge pixel repeats.
INLINE global const Sample* sourceRow(const Source* source, int y)
{
    return source->samples + (long)clamp(y, 0, source->height - 1) * source->pitch;
}

INLINE int sourceColumn(const Source* source, int x)
{
    return clamp(x, 0, source->width - 1) * CHANNELS;
}
