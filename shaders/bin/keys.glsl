// Bins the loader's pixels, and hands their counters to the strategy. Each axis has its own bins, and a joint histogram
// combines them.

#include "load/input.glsl"
#include "bin/bin.glsl"
#include "count/counts.glsl"

// The one function that a strategy defines. It gets four pixels' counters and the workgroup's histogram for each, which
// is one and the same but in a mosaic. It counts those that are present; the others are valid too.
// `weights` are the pixels', if they have any.
void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels);

const bool JOINT = AXES > CHANNELS * SPLIT;

// Whether `channels` is a constant wherever count_four is called, unless the kernel STAGGERS or it is a mosaic.
const bool KNOWS_CHANNEL = CHANNELS == 1 ? true : (READING & READ_UNROLLED_CHANNELS) != 0;

// Where a kernel defines this as true, four equal samples are binned as one. It must be false for f64.
#ifndef SEEKS_FLATS
#define SEEKS_FLATS false
#endif

// The kernel then gets the codes, of which there are SLOTS, and bins them when it flushes.
const bool COUNTS_RAW = (OPTIONS & OPTION_RAW) != 0;

uvec4 axis_counters_at(four_pixels at, uint axis)
{
    four samples = samples_at(at, axis);
    if (COUNTS_RAW)
        return samples.high;
    if (SEEKS_FLATS && samples.high.xxx == samples.high.yzw)
        return counters_of(bins_of(axis), four(samples.high.xxxx, samples.low));
    return counters_of(bins_of(axis), samples);
}

// The usual joint histogram of integers: one test finds that a shift will do for all the axes.
bool joins_by_shift(four_pixels at, out uvec4 joint)
{
    fixed_scale_params scale = fixed_scale_in(own_bins);
    uvec4 d[MAX_AXES];
    uint most = 0;
    joint = uvec4(0);
    UP_TO_FOUR(axis, AXES, d[axis] = ordinals_of(samples_at(at, axis)).high - own_bins.ends.first)
    UP_TO_FOUR(axis, AXES, most = max(most, most_of(d[axis])))
    UP_TO_FOUR(axis, AXES, joint = joint * own_bin_count + (d[axis] >> scale.shift))
    return most < scale.shifted_end;
}

// Of the outside counters, the later one wins.
uvec4 joint_counters_at(four_pixels at)
{
    uvec4 joint;
    if (ALIKE && BINNING == BIN_BY_SCALE) {
        if (joins_by_shift(at, joint))
            return joint;
    }
    joint = uvec4(0);
    uvec4 highest = uvec4(0);
    [[dont_unroll]] for (uint axis = 0; axis < AXES; axis++) {
        uvec4 counters = axis_counters_at(at, axis);
        joint = joint * (ALIKE ? own_bin_count : head.bins[axis]) + counters;
        highest = max(highest, counters);
    }
    return mix(joint, highest, greaterThanEqual(highest, uvec4(results.bins)));
}

uvec4 counters_at(four_pixels at, uint channel)
{
    if (JOINT)
        return joint_counters_at(at);
    else
        return axis_counters_at(at, own_axis + channel);
}

uvec4 channels_at(four_pixels at, uint channel)
{
    return IS_MOSAIC && CHANNELS > 1 ? at.mosaic : uvec4(channel);
}

// Where a kernel defines this as true, groups of 32 invocations start at different channels.
#ifndef STAGGERS
#define STAGGERS false
#endif

void take_channel(four_pixels at, uint turn)
{
    uint channel = STAGGERS ? (turn + gl_LocalInvocationIndex / 32) % CHANNELS : turn;
    count_four(counters_at(at, channel), at.present, at.weights, channels_at(at, channel));
}

void take_pixels(four_pixels at)
{
    if (IS_MOSAIC) {
        take_channel(at, 0);
    } else if (KNOWS_CHANNEL) {
        UP_TO_FOUR(turn, CHANNELS, take_channel(at, turn))
    } else {
        [[dont_unroll]] for (uint turn = 0; turn < CHANNELS; turn++)
            take_channel(at, turn);
    }
}
