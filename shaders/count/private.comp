#version 450
// The private and the subgroup strategy: privatization.
// Reads one piece of the input. Writes the counts, by atomics.
// A workgroup counts into COPIES histograms in shared memory, then sums them and flushes once. Private deals the copies
// out to the lanes. Subgroup deals them out to the subgroups, which merge their equal keys.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "bin/keys.glsl"
#include "count/merge.glsl"

const uint CHANNEL_COPIES = COPIES;

#include "count/copies.glsl"

shared uint lds[SHARED_WORDS];

// Where only the bins fit in shared memory, each invocation keeps the outside counters, a component for each channel.
const bool TIGHT = (OPTIONS & OPTION_TIGHT) != 0;
uvec4 outside[OUTSIDE_COUNTERS] = uvec4[](uvec4(0), uvec4(0), uvec4(0));

uint own_copy;

uint shared_counters()
{
    return COUNTS_RAW ? SLOTS : results.bins + (TIGHT ? 0 : OUTSIDE_COUNTERS);
}

uint copy_words()
{
    return (shared_counters() * CHANNELS + KEY_BLOCK - 1) / KEY_BLOCK * KEY_BLOCK;
}

// With few copies, counters with the same low bits would meet in one bank, and such data is common (10-bit video in
// 16-bit words, sparse bit patterns). So they are shuffled within each block. Raw codes have lost those bits.
const bool SHUFFLES = HAS_SUBGROUPS ? true : COUNTS_RAW ? false : COPIES < KEY_BLOCK / 4;

uvec4 words_of(uvec4 counters, uvec4 channels, uint copy)
{
    // A mosaic's few colours then cost a pixel nothing.
    if (IS_MOSAIC && !SHUFFLES)
        return counters * COPIES + (channels * (shared_counters() * COPIES) + copy);
    uvec4 places = channels * shared_counters() + counters;
    if (SHUFFLES)
        places ^= places / KEY_BLOCK % KEY_BLOCK;
    // A subgroup's copy spans all the banks. The lanes' copies are interleaved, so that each lives in its lane's bank
    // and a subgroup's atomics never collide.
    return HAS_SUBGROUPS ? copy * copy_words() + places : places * COPIES + copy;
}

void count_merged(uint word)
{
    uint amount = merged_amount(word, false);
    if (amount != 0)
        atomicAdd(lds[word], amount);
}

#define COUNT_IN(word) { if (HAS_SUBGROUPS) count_merged(word); else atomicAdd(lds[word], 1); }

void count_outside(uvec4 counters, bvec4 present, uvec4 channels, uint which)
{
    uvec4 found = uvec4(both(present, equal(counters, uvec4(results.bins + which))));
    UP_TO_FOUR(i, 4, outside[which] += uvec4(equal(uvec4(0, 1, 2, 3), uvec4(channels[i]))) * found[i])
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 words = words_of(counters, channels, own_copy);
    if (all(present) && (!TIGHT || most_of(counters) < results.bins)) {
        UP_TO_FOUR(i, 4, COUNT_IN(words[i]))
        return;
    }
    if (TIGHT) {
        UP_TO_FOUR(which, IS_FLOAT ? OUTSIDE_COUNTERS : COUNTER_NAN, count_outside(counters, present, channels, which))
        present = both(present, lessThan(counters, uvec4(results.bins)));
    }
    UP_TO_FOUR(i, 4, if (present[i]) COUNT_IN(words[i]))
}

uint count_in_copy(uint counter, uint channel, uint copy)
{
    return lds[words_of(uvec4(counter), uvec4(channel), copy).x];
}

void flush_sum(uint counter, uint channel, uint sum)
{
    if (COUNTS_RAW)
        counter = counters_of(bins_of(channel), four(uvec4(counter), uvec4(0))).x;
    add_to_counts(channel, counter, sum);
}

// The bins have been flushed, so their words are free.
void flush_outside()
{
    const uint KEYS = OUTSIDE_COUNTERS * CHANNELS;
    barrier();
    if (gl_LocalInvocationIndex < KEYS)
        lds[gl_LocalInvocationIndex] = 0;
    barrier();
    [[unroll]] for (uint key = 0; key < KEYS; key++) {
        if (outside[key / CHANNELS][key % CHANNELS] != 0)
            atomicAdd(lds[key], outside[key / CHANNELS][key % CHANNELS]);
    }
    barrier();
    if (gl_LocalInvocationIndex < KEYS && lds[gl_LocalInvocationIndex] != 0)
        add_to_key(results.bins * CHANNELS + gl_LocalInvocationIndex, lds[gl_LocalInvocationIndex]);
}

void main()
{
    begin_input();
    own_copy = HAS_SUBGROUPS ? subgroup_index() % COPIES : lane_copy();
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < copy_words() * COPIES; i += gl_WorkGroupSize.x)
        lds[i] = 0;
    open_copies();
    read_input();
    flush_copies(shared_counters());
    if (TIGHT)
        flush_outside();
}
