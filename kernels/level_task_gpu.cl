// What a work-group of the level method on a GPU is given, and how it holds its sums. A file of terms follows
// this one, and defines:
//
//   Staged     the tap that enters a column's window and the one that leaves, as `stagedOf` prepares them
//   update     what they do to one level's sums in that column, which start from EMPTY_WEIGHT and zero
//   centred    a difference of running sums, as a weight and a moment about a lane's level
//
// Sums may wrap. The host picks WEIGHT_BITS and MOMENT_BITS for a column's, and SUM_BITS for running ones.

#if WEIGHT_BITS == 32
typedef uint Weight;
#else
typedef ulong Weight;
#endif
#if MOMENT_BITS == 32
typedef int Moment;
#else
typedef long Moment;
#endif
#if SUM_BITS == 32
typedef uint2 Sums;
#else
typedef ulong2 Sums;
#endif

typedef struct {
    int2 at;
    int2 size;
    int channel;
    int firstLevel;
    Scale scale; // only at 16 bits
} Task;

// The taps of one column for one row, fetched a row ahead so that their latency is hidden.
typedef struct {
    int2 values; // entering, then leaving
    int2 alphas;
    int centre; // of the pixel whose window has its left end here
} Fetched;

INLINE Fetched fetch(const Job* job, const Task* task, int column, int y)
{
    const int2 pixel = job->origin + task->at + (int2)(column, y);
    const int offset = sourceColumn(&job->source, pixel.x - job->radius - 1);
    global const Sample* entering = sourceRow(&job->source, pixel.y + job->radius) + offset;
    global const Sample* leaving = sourceRow(&job->source, pixel.y - job->radius - 1) + offset;
    const Fetched fetched = {
        (int2)(entering[task->channel], leaving[task->channel]), (int2)(alphaOf(entering), alphaOf(leaving)),
        sourceRow(&job->source, pixel.y)[sourceColumn(&job->source, pixel.x) + task->channel]};
    return fetched;
}
