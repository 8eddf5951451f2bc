// Bins the loader's pixels, and hands their counters to the strategy. Each axis has its own bins, and a joint histogram
// combines them.

#include "load/input.glsl"
#include "bin/bin.glsl"
#include "count/counts.glsl"

// The one function that a strategy defines. It gets four pixels' counters in one of the workgroup's histograms, and
// counts those that are present. The others are valid too. `weights` are the pixels', if they have any.
void count_four(uvec4 counters, bvec4 present, uvec4 weights, uint channel);

const bool JOINT = AXES > CHANNELS * SPLIT;

// Whether `channel` is a constant wherever count_four is called.
const bool KNOWS_CHANNEL = CHANNELS == 1 ? true : (READING & READ_UNROLLED_CHANNELS) != 0;

uvec4 axis_counters_at(four_pixels at, uint axis)
{
    return counters_of(bins_of(axis), samples_at(at, axis));
}

// Of the outside counters, the later one wins.
void join_axis(four_pixels at, uint axis, inout uvec4 joint, inout uvec4 highest)
{
    uvec4 counters = axis_counters_at(at, axis);
    joint = joint * (ALIKE ? own_bin_count : head.bins[axis]) + counters;
    highest = max(highest, counters);
}

uvec4 joint_counters_at(four_pixels at)
{
    uvec4 joint = uvec4(0);
    uvec4 highest = uvec4(0);
    if (ALIKE) {
        UP_TO_FOUR(axis, AXES, join_axis(at, axis, joint, highest))
    } else {
        [[dont_unroll]] for (uint axis = 0; axis < AXES; axis++)
            join_axis(at, axis, joint, highest);
    }
    [[dont_flatten]] if (most_of(highest) >= results.bins)
        joint = mix(joint, highest, greaterThanEqual(highest, uvec4(results.bins)));
    return joint;
}

uvec4 counters_at(four_pixels at, uint channel)
{
    if (JOINT)
        return joint_counters_at(at);
    else
        return axis_counters_at(at, own_axis + channel);
}

void take_pixels(four_pixels at)
{
    if (KNOWS_CHANNEL) {
        UP_TO_FOUR(channel, CHANNELS, count_four(counters_at(at, channel), at.present, at.weights, channel))
    } else {
        [[dont_unroll]] for (uint channel = 0; channel < CHANNELS; channel++)
            count_four(counters_at(at, channel), at.present, at.weights, channel);
    }
}
