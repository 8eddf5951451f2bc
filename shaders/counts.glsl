// The histograms in device memory.

layout(binding = BINDING_COUNTS, std430) restrict buffer Counts {
    uint counts[];
};

void add_to_counts(uint channel, uint counter, uint amount)
{
    uint shown = CHANNELS == 1 ? 0 : channel - p.counts.first_channel;
    if (CHANNELS == 1 || shown < p.counts.channels)
        atomicAdd(counts[p.counts.start + shown * p.counts.stride + counter], amount);
}

// A key names one counter of one channel.
const uint NO_KEY = 0xffffffffu;

uint key_of(uint channel, uint counter)
{
    return counter * CHANNELS + channel;
}

void add_to_key(uint key, uint amount)
{
    add_to_counts(key % CHANNELS, key / CHANNELS, amount);
}
