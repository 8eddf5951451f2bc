#version 450
// The global strategy.
// Reads one piece of the input. Writes the counts, by atomics.
// An invocation keeps a run of equal keys in registers, and makes one global atomic for each run. With
// subgroups, the lanes that start a run of one key together leave that sample to one of them.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "bin/keys.glsl"
#include "count/merge.glsl"
#include "count/runs.glsl"

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 keys = keys_of(counters, channels);
    uint place = KNOWS_CHANNEL && !IS_MOSAIC ? channels.x : 0;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        if (present[i]) {
            uint amount = continues_run(place, keys[i]) ? 1 : merged_amount(keys[i], true);
            run_lengths[place] += amount;
        }
    }
}

void main()
{
    begin_input();
    read_input();
    [[unroll]] for (uint place = 0; place < CHANNELS; place++)
        end_run(place);
}
