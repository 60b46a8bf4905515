// What both shapes of the tally share. They read the interleaved pixels as they are, at any width.
//
// The host defines HISTOGRAMS as 1 for luminance alone, or 4 with red, green and blue. A launch adds to
// `counts`: the three channel sums, each as a low and a high word, and after a gap the histograms. What it
// adds to a count fits 32 bits, since an image has at most a billion pixels.

#define BINS (MAXIMUM + 1)
#define FIRST_COUNT 8

// Luminance rounded half up, for scalars and for vectors. The weights sum to 10,000, so it fits 32 bits.
#define LUMINANCE(weights, red, green, blue)                                                                 \
    (COLOURS == 1 ? (red)                                                                                    \
                  : ((weights).x * (red) + (weights).y * (green) + (weights).z * (blue) + 5000) / 10000)

// A 64-bit addition from 32-bit atomics: whoever wraps the low word carries into the high one.
#define ADD_WIDE(words, value)                                                                               \
    do {                                                                                                     \
        const uint low = (uint)(value);                                                                      \
        const uint carry = atomic_add(&(words)[0], low) + low < low;                                         \
        if ((value) >> 32 != 0 || carry != 0)                                                                \
            atomic_add(&(words)[1], (uint)((value) >> 32) + carry);                                          \
    } while (0)
