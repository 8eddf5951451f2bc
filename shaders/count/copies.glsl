// What the kernels with private copies share: they clear the counts that they own, and sum and flush the copies.
// The tiles of a strip share the copies out.
// The kernel defines CHANNEL_COPIES first, a power of two.

// What one copy holds for one of the kernel's counters.
uint count_in_copy(uint counter, uint channel, uint copy);

void flush_sum(uint counter, uint channel, uint sum);

// Neighbouring invocations flush so many neighbouring counters, which then share a request to memory. On an H200,
// the longer run makes a 4K mosaic 5% faster, and would make a strip up to 13% slower.
const uint FLUSH_RUN = STRIP == 0 ? 32 : 8;

uint tile_copies()
{
    return CHANNEL_COPIES / full_strip_tiles;
}

// The copy that this invocation counts in, if the lanes take turns.
uint lane_copy()
{
    return own_tile * tile_copies() + gl_LocalInvocationIndex % tile_copies();
}

// Call it when the copies have been cleared, in place of a barrier.
void open_copies()
{
    if ((mode & MODE_CLEAR) != 0 && cell_size.y != 0) {
        uint first = results.counts + cell * CHANNELS * results.stride;
        uint words = strip_tiles * CHANNELS * results.stride;
        [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < words; i += gl_WorkGroupSize.x)
            atomicStore(counts[first + i], 0u, gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
    }
    barrier();
}

uint sum_in_tile(uint counter, uint channel, uint tile)
{
    uint sum = 0;
    [[dont_unroll]] for (uint copy = tile * tile_copies(); copy < (tile + 1) * tile_copies(); copy++)
        sum += count_in_copy(counter, channel, copy);
    return sum;
}

// Each counter starts at another copy, to read from another bank.
uint sum_of_copies(uint counter, uint channel)
{
    uint sum = 0;
    [[unroll]] for (uint copy = 0; copy < CHANNEL_COPIES; copy++)
        sum += count_in_copy(counter, channel, counter % CHANNEL_COPIES ^ copy);
    return sum;
}

void flush_copies(uint counters)
{
    if ((mode & MODE_CLEAR) != 0)
        groupMemoryBarrier();
    barrier();
    uint histograms = strip_tiles * CHANNELS;
    uint first_cell = cell;
    uint items = (counters + FLUSH_RUN - 1) / FLUSH_RUN * FLUSH_RUN * histograms;
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < items; i += gl_WorkGroupSize.x) {
        uint counter = i / FLUSH_RUN / histograms * FLUSH_RUN + i % FLUSH_RUN;
        uint tile = i / FLUSH_RUN % histograms / CHANNELS;
        uint channel = i / FLUSH_RUN % CHANNELS;
        if (counter >= counters)
            continue;
        uint sum = STRIP != 0 && full_strip_tiles > 1 ? sum_in_tile(counter, channel, tile)
                                                      : sum_of_copies(counter, channel);
        cell = first_cell + tile;
        if (sum != 0)
            flush_sum(counter, channel, sum);
    }
    cell = first_cell;
}
