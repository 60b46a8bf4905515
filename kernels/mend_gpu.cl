// The last step of the level method on a GPU at 16 bits: direct sums for the few samples where interpolation
// was not safe. A work-group reads MEND_ITEMS words of their bitmap, and shares each marked window's taps.

kernel __attribute__((reqd_work_group_size(MEND_ITEMS, 1, 1))) void mendSamples(JOB_PARAMETERS,
                                                                                global const uint* unsafe)
{
    const Job job = JOB;
    local ushort marked[32 * MEND_ITEMS];
    local int count;
    local ulong2 parts[MEND_ITEMS];
    const int item = get_local_id(0);

    if (item == 0)
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bits = unsafe[get_global_id(0)]; bits != 0; bits &= bits - 1)
        marked[atomic_inc(&count)] = 32 * item + 31 - clz(bits & -bits);
    barrier(CLK_LOCAL_MEM_FENCE);

    const int side = sideOf(&job);
    for (int index = 0; index < count; ++index) {
        const uint sample = (uint)get_group_id(0) * 32 * MEND_ITEMS + marked[index];
        const int channel = sample % COLOURS;
        const int2 pixel = (int2)(sample / COLOURS % job.size.x, sample / COLOURS / job.size.x);
        const int2 at = job.origin + pixel;
        const int centre = sourceRow(&job.source, at.y)[at.x * CHANNELS + channel];

        ulong2 sums = 0;
        for (int column = item; column < side; column += MEND_ITEMS) {
            const int offset = sourceColumn(&job.source, at.x - job.radius + column);
#pragma unroll 4
            for (int y = at.y - job.radius; y <= at.y + job.radius; ++y) {
                global const Sample* tap = sourceRow(&job.source, y) + offset;
                const uint weight =
                    weightOf(job.peak, tap[channel] * job.slope, centre * job.slope) * alphaOf(tap);
                sums += (ulong2)(weight, (ulong)weight * tap[channel]);
            }
        }
        parts[item] = sums;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item == 0) {
            for (int other = 1; other < MEND_ITEMS; ++other)
                sums += parts[other];
            targetPixel(&job, pixel.x, pixel.y)[channel] = roundedMean64(0, sums.y, sums.x);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
