// Adds to the counts in device memory, by channel and counter or by key.

#include "results.glsl"

void add_to_counts(uint channel, uint counter, uint amount)
{
    const uint HISTOGRAMS = ROWS_APART ? AXES : CHANNELS * SPLIT;
    if (ROWS_APART)
        channel = channel == 0 ? own_colours.x : own_colours.y;
    channel = HISTOGRAMS == 1 ? 0 : own_axis + channel - (pass & 0xffff);
    if (HISTOGRAMS == 1 || channel < pass >> 16)
        atomicAdd(counts[results.counts + (cell * HISTOGRAMS + channel) * results.stride + counter], amount);
}

// A key names one counter of one channel.
const uint NO_KEY = 0xffffffffu;

uvec4 keys_of(uvec4 counters, uvec4 channels)
{
    return counters * CHANNELS + channels;
}

uint key_count()
{
    return (results.bins + OUTSIDE_COUNTERS) * CHANNELS;
}

// Keys with the same low bits would meet in one bank of shared memory, and such data is common (10-bit video
// in 16-bit words, sparse bit patterns). This shuffles the keys within each block of KEY_BLOCK.
uint shuffled(uint key)
{
    return key ^ ((key / KEY_BLOCK ^ key / KEY_BLOCK / KEY_BLOCK) % KEY_BLOCK);
}

void add_to_key(uint key, uint amount)
{
    add_to_counts(key % CHANNELS, key / CHANNELS, amount);
}
