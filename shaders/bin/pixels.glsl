// Loads and bins pixels, and calls the kernel's count_four. Each axis has its own bins, and a joint histogram
// combines them.

#include "bin/logarithm.glsl"
#include "load/pixels.glsl"

// Gets four pixels' keys in one histogram, with NO_KEY for a pixel that is left out. The whole workgroup calls it
// together, so it may hold barriers.
void count_four(uvec4 keys);

// For count_four: the pixels' weights, and a number that no other call in the cell has.
uvec4 pixel_weights;
uint batch_number;

// A kernel that does little for each key defines UNROLL, and gets its loops unrolled. Its count_four holds no
// barrier, and it gets ready in begin_counting, which the whole workgroup calls together.
#ifdef UNROLL
void begin_counting();
const bool UNROLLS = true;
#else
const bool UNROLLS = false;
#endif

bin_params first_bins;
bool by_logarithm;

uvec4 counters_at(four_pixels at, uint axis)
{
    bin_params bin = first_bins;
    if ((READING & READ_ALIKE) == 0)
        bin = head.axes[axis];
    if (by_logarithm)
        return counters_by_logarithm(bin.ends, search_in(bin), samples_at(at, axis).high);
    return counters_on(bin, samples_at(at, axis), is_quick(bin));
}

// Of the outside counters, the later one wins.
uvec4 joint_counters_at(four_pixels at)
{
    uvec4 joint = uvec4(0);
    uvec4 highest = uvec4(0);
    [[dont_unroll]] for (uint axis = 0; axis < AXES; axis++) {
        uvec4 counters = counters_at(at, axis);
        joint = joint * head.bins[axis] + counters;
        highest = max(highest, counters);
    }
    return mix(joint, highest, greaterThanEqual(highest, uvec4(results.bins)));
}

void count_histogram(four_pixels at, uint block, uint channel)
{
    uvec4 counters = AXES > CHANNELS ? joint_counters_at(at) : counters_at(at, channel);
    batch_number = block * CHANNELS + channel;
    count_four(counters * CHANNELS + channel | at.absent);
}

void count_block(four_pixels at, uint block)
{
#ifdef WEIGHTED
    pixel_weights = weights_at(at);
#endif
    if (CHANNELS == 1) {
        count_histogram(at, block, 0);
    } else if (UNROLLS && SOURCES != 0 && (READING & READ_ALIKE) != 0) {
        [[unroll]] for (uint channel = 0; channel < CHANNELS; channel++)
            count_histogram(at, block, channel);
    } else {
        [[dont_unroll]] for (uint channel = 0; channel < CHANNELS; channel++)
            count_histogram(at, block, channel);
    }
}

#if defined(UNROLL) && defined(TEXELS)
// The next four pixels are on their way while these are counted, and the first while the kernel clears its counters.
void count_blocks_ahead()
{
    four_pixels at;
    bool more = has_places();
    if (more)
        at = load_pixels(0);
    begin_counting();
    while (more) {
        four_pixels next = at;
        more = has_places();
        if (more)
            next = load_pixels(0);
        count_block(at, 0);
        at = next;
    }
}
#endif

void count_blocks()
{
#if defined(UNROLL) && defined(TEXELS)
    if ((READING & READ_AHEAD) != 0) {
        count_blocks_ahead();
        return;
    }
#endif
#ifdef UNROLL
    begin_counting();
#endif
    for (uint block = gl_WorkGroupID.x; block < block_count(); block += gl_NumWorkGroups.x)
        count_block(load_pixels(block), block);
}

void count_pixels()
{
    begin_pixels(gl_WorkGroupID.x, gl_NumWorkGroups.x);
    first_bins = head.axes[0];
    // Each way to bin has a loop of its own, which keeps the usual one short.
    if (BY_SEARCH != 0 && SOURCES != 0 && IS_FLOAT && (READING & READ_ALIKE) != 0 &&
        (mode & MODE_LOG) != 0) {
        by_logarithm = true;
        count_blocks();
    } else {
        by_logarithm = false;
        count_blocks();
    }
}
