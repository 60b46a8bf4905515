// How the level method on a CPU lays out its sums. A file of terms follows this one, and defines:
//
//   Form    what the host tells about the arithmetic, and a table of up to TABLE_BYTES that the terms may use
//   Group   what the terms need to know about one group of levels
//   Rows    two rows of taps, ready for `termOf`
//   Term    what one tap of each of the rows adds to a group; `rowsPerTerm` of them can be summed
//   Sums    a group's sums, to which a Term is `widened`
//   End     the share of them that one pixel needs, which `readEnds` and `finishPixels` pick out
//   ABREAST how many columns sum their terms side by side

#define LANES 8
#define STRIP 16
// At 16 bits a pixel reads the levels on both sides of it, so groups overlap by one.
#define LEVELS_PER_GROUP (DEPTH == 8 ? LANES : LANES - 1)
// The groups kept at one time: one bit of a mask each. At 16 bits a tile may take several such pages.
#define SLOTS 32
// Odd, to spread a slot's columns over the cache.
#define COLUMN_PITCH (SLOTS + 1)
#define TABLE_BYTES 32768
