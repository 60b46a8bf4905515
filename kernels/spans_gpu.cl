// The first step of the level method on a GPU: where in each tile does each group of levels occur?
// A work-group takes one channel of one tile, and its work-items walk down the columns.
//
// The host defines LANES, the levels in a group; STRIP, the columns in a strip; and STRIPS, the most strips
// that a tile and its margins have.

// At 16 bits a pixel reads the levels on both sides of it, so groups overlap by one.
#define LEVELS_PER_GROUP (DEPTH == 8 ? LANES : LANES - 1)
// The groups that one walk over the tile records. At 16 bits there can be many more.
#define PAGE 64

// A span is the first and the last row of a strip that hold a group. An empty one ends before it starts.
#define NO_SPAN (int2)(1 << 20, -(1 << 20))

INLINE int levelOf(const Job* job, int value)
{
    return DEPTH == 8 ? value : value >> job->levelShift;
}

// Work-groups count tiles across in dimension 1 and down in dimension 2.
INLINE int2 tileOrigin(int2 tileSize)
{
    return (int2)(get_group_id(1), get_group_id(2)) * tileSize;
}

// Where the spans of this work-group's tile start: they are ordered by channel, group and strip.
INLINE size_t spansOf(int channel, int groups)
{
    return ((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * COLOURS + channel) * groups * STRIPS;
}

kernel void findSpans(JOB_PARAMETERS, int2 tileSize, int groups, global int2* spans)
{
    const Job job = JOB;
    local int tops[PAGE * STRIPS], bottoms[PAGE * STRIPS];
    const int channel = get_group_id(0);
    const int2 at = tileOrigin(tileSize);
    const int2 size = min(tileSize, job.size - at);
    spans += spansOf(channel, groups);

    for (int firstGroup = 0; firstGroup < groups; firstGroup += PAGE) {
        const int count = min(PAGE, groups - firstGroup) * STRIPS;
        for (int index = get_local_id(0); index < count; index += get_local_size(0)) {
            tops[index] = NO_SPAN.x;
            bottoms[index] = NO_SPAN.y;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int x = get_local_id(0); x < size.x; x += get_local_size(0)) {
            global const Sample* sample =
                sourceRow(&job.source, job.origin.y + at.y) + (job.origin.x + at.x + x) * CHANNELS + channel;
            // Only the ends of a run of one group need recording.
            uint running = PAGE;
#pragma unroll 4
            for (int y = 0; y < size.y; ++y, sample += job.source.pitch) {
                const uint group = (uint)levelOf(&job, *sample) / LEVELS_PER_GROUP - firstGroup;
                if (group != running) {
                    if (running < PAGE)
                        atomic_max(&bottoms[running * STRIPS + x / STRIP], y - 1);
                    if (group < PAGE)
                        atomic_min(&tops[group * STRIPS + x / STRIP], y);
                    running = group;
                }
            }
            if (running < PAGE)
                atomic_max(&bottoms[running * STRIPS + x / STRIP], size.y - 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int index = get_local_id(0); index < count; index += get_local_size(0))
            spans[firstGroup * STRIPS + index] = (int2)(tops[index], bottoms[index]);
    }
}
