#pragma once

// Evens out row noise, which lifts or lowers a whole line of the picture. Lines are cut into strips. Each
// strip votes on its line's offset, by how far its mean stands out from the lines around it. A vote counts
// little where the strips beside it disagree, or where it is too large for noise: there it is the scene.
//
// Lines run across or down. All numbers are integers, and levels count 32nds.

#include "kernels/denoise/pixels.h"

SATIN_SHARED_BEGIN

SATIN_CONSTANT(STRIP_PIXELS, 32);
// How many strips on each side vote with a strip, and how many lines on each side it is compared with.
SATIN_CONSTANT(VOTING_STRIPS, 8);
SATIN_CONSTANT(COMPARED_LINES, 8);
// For a strip that shows no noise, because it is flat, clipped or transparent.
SATIN_CONSTANT(NO_MEAN, -1);

enum { PASS_MEANS, PASS_VOTES, PASS_EVEN, LINE_PASSES };

SATIN_STRUCT(Lines)
{
    int isUpright;
    // Of the offsets, and of a strip's prominence where there is only the pixels' own noise.
    int variance;
    int stripVariance;
    // How much of each offset to take away.
    int percent;
    // In these two, `left` and `right` count along the lines. The scratch memory holds the first, in strips.
    Region held;
    // The pixels to write.
    Region written;
};
SATIN_KERNEL_ARGUMENT(Lines);

// A strip has three numbers: its mean, and the sums of its votes and of their weights.
SATIN_FUNCTION int stripIndex(Lines lines, int strip, int line)
{
    return 3 * ((line - lines.held.top) * (lines.held.right - lines.held.left) + strip - lines.held.left);
}

// The sum of a pixel's colours, or NO_MEAN if it is transparent.
SATIN_FUNCTION int lightAt(Picture picture, int isUpright, int along, int line)
{
    const int x = isUpright ? line : along;
    const int y = isUpright ? along : line;
    int light = 0;
    for (int channel = 0; channel < coloursOf(picture); ++channel)
        light += sampleAt(picture, x, y, channel);
    return isVisible(picture, x, y) ? light : NO_MEAN;
}

// In 16ths of a level. It takes up to STRIP_PIXELS from `first`.
SATIN_FUNCTION int stripMean(Picture picture, int isUpright, int first, int line)
{
    const int count = min((isUpright ? picture.height : picture.width) - first, (int)STRIP_PIXELS);
    int sum = 0;
    int changes = 0;
    int lowest = 0;
    int before = NO_MEAN;
    for (int along = first; along < first + count; ++along) {
        const int light = lightAt(picture, isUpright, along, line);
        sum += light;
        changes += light != before ? 1 : 0;
        lowest = min(lowest, light);
        before = light;
    }
    const int divisor = count * coloursOf(picture) * (picture.depth == 8 ? 1 : 257);
    return lowest < 0 || 4 * changes <= count ? NO_MEAN : (16 * sum + divisor / 2) / divisor;
}

// Beyond any row noise, and small enough to square.
SATIN_CONSTANT(MOST_PROMINENCE, 4095);

// How far a strip's mean lies above those of two strips at equal distances. A slope adds nothing to it.
SATIN_FUNCTION int prominenceOf(int before, int own, int after)
{
    return min(before, min(own, after)) == NO_MEAN
               ? MOST_PROMINENCE
               : min(max(2 * own - before - after, -MOST_PROMINENCE), (int)MOST_PROMINENCE);
}

SATIN_FUNCTION int prominenceAt(SATIN_GLOBAL const int* scratch, Lines lines, int lineCount, int strip,
                                int line, int distance)
{
    const int nearest = min(max(strip, lines.held.left), lines.held.right - 1);
    return prominenceOf(scratch[stripIndex(lines, nearest, mirrored(line - distance, lineCount))],
                        scratch[stripIndex(lines, nearest, line)],
                        scratch[stripIndex(lines, nearest, mirrored(line + distance, lineCount))]);
}

SATIN_FUNCTION void voteOnLine(SATIN_GLOBAL int* scratch, Lines lines, int lineCount, int strip, int line)
{
    const int expected = max(lines.variance * 3 / 2 + lines.stripVariance, 1);
    int votes = 0;
    int weights = 0;
    SATIN_KEEP_LOOP
    for (int distance = 1; distance <= COMPARED_LINES; ++distance) {
        const int own = prominenceAt(scratch, lines, lineCount, strip, line, distance);
        const int left = prominenceAt(scratch, lines, lineCount, strip - 1, line, distance) - own;
        const int right = prominenceAt(scratch, lines, lineCount, strip + 1, line, distance) - own;
        // Row noise alone keeps a prominence within about three of its deviations.
        const int doubt = max(left * left + right * right - 4 * lines.stripVariance, 0) +
                          max(own * own - 9 * lines.variance, 0);
        const int trust = 256 * expected / (expected + doubt);
        const int weight = own == MOST_PROMINENCE ? 0 : trust * trust >> 8;
        votes += weight * own;
        weights += weight;
    }
    scratch[stripIndex(lines, strip, line) + 1] = votes;
    scratch[stripIndex(lines, strip, line) + 2] = weights;
}

SATIN_FUNCTION int offsetAt(SATIN_GLOBAL const int* scratch, Lines lines, int strip, int line)
{
    // As if each strip had a faint vote for no offset, which wins where all others are doubted.
    int weights = 8 * (2 * VOTING_STRIPS + 1);
    int votes = 0;
    for (int other = max(strip - VOTING_STRIPS, lines.held.left);
         other < min(strip + VOTING_STRIPS + 1, lines.held.right); ++other) {
        votes += scratch[stripIndex(lines, other, line) + 1];
        weights += scratch[stripIndex(lines, other, line) + 2];
    }
    // The compared lines have offsets too, which make a prominence a little too large.
    const int offset = votes / (weights + weights / (2 * COMPARED_LINES));
    return scratch[stripIndex(lines, strip, line)] == NO_MEAN ? 0 : offset * lines.percent / 100;
}

// `target` is the first pixel of `written`, and its pitch counts samples. What is clipped or of one colour
// has no noise, and stays.
SATIN_FUNCTION void evenStrip(Picture picture, SATIN_GLOBAL const int* scratch, Lines lines, int strip,
                              int line, SATIN_GLOBAL uchar* target, int pitch)
{
    const int offset = offsetAt(scratch, lines, strip, line) * (picture.depth == 8 ? 1 : 257);
    const int top = (1 << picture.depth) - 1;
    const int last = (lines.isUpright ? picture.height : picture.width) - 1;
    for (int along = max(strip * STRIP_PIXELS, lines.written.left);
         along < min((strip + 1) * STRIP_PIXELS, lines.written.right); ++along) {
        const int light = lightAt(picture, lines.isUpright, along, line);
        const bool isFlat = light == lightAt(picture, lines.isUpright, max(along - 1, 0), line) &&
                            light == lightAt(picture, lines.isUpright, min(along + 1, last), line);
        // Dithered, or the rounding would be row noise itself.
        const int change = isFlat ? 0 : (offset + ((13 * along + 7 * line) & 31)) >> 5;
        const int across = along - lines.written.left;
        const int down = line - lines.written.top;
        const Int64 first = (Int64)(lines.isUpright ? across : down) * pitch +
                            (lines.isUpright ? down : across) * picture.channels;
        SATIN_UNROLL
        for (int channel = 0; channel < picture.channels; ++channel) {
            const int sample =
                sampleAt(picture, lines.isUpright ? line : along, lines.isUpright ? along : line, channel);
            const bool stays = channel >= coloursOf(picture) || sample == 0 || sample == top;
            putSample(picture, target, first + channel, stays ? sample : min(max(sample - change, 0), top));
        }
    }
}

// The strips that a pass takes.
SATIN_FUNCTION Region stripsOfPass(Lines lines, int pass)
{
    const Region written = lines.written;
    const Region voting = {lines.held.left, written.top, lines.held.right, written.bottom};
    const Region evened = {written.left / STRIP_PIXELS, written.top, (written.right - 1) / STRIP_PIXELS + 1,
                           written.bottom};
    return pass == PASS_MEANS ? lines.held : pass == PASS_VOTES ? voting : evened;
}

// `x` and `y` count the pass's strips, as they lie in the picture.
SATIN_FUNCTION void runOnStrip(Picture picture, SATIN_GLOBAL int* scratch, Lines lines, int pass, int x,
                               int y, SATIN_GLOBAL uchar* target, int pitch)
{
    const int strip = stripsOfPass(lines, pass).left + (lines.isUpright ? y : x);
    const int line = stripsOfPass(lines, pass).top + (lines.isUpright ? x : y);
    if (pass == PASS_MEANS)
        scratch[stripIndex(lines, strip, line)] =
            stripMean(picture, lines.isUpright, strip * STRIP_PIXELS, line);
    else if (pass == PASS_VOTES)
        voteOnLine(scratch, lines, lines.isUpright ? picture.width : picture.height, strip, line);
    else
        evenStrip(picture, scratch, lines, strip, line, target, pitch);
}

SATIN_SHARED_END
