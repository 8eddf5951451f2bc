// Loads and bins the input, and calls the kernel's count_key for each sample.

#include "bin/bin.glsl"
#include "count/counts.glsl"

// `place` is below CHANNELS and known at compile time. Within a vector, one place has one channel.
void count_key(uint key, uint place);

#ifdef PIXELS
#include "bin/pixels.glsl"

void count_four(uvec4 keys)
{
    if (UNROLLS && most_of(keys) != NO_KEY) {
        [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++)
            count_key(keys[i], 0);
        return;
    }
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        if (keys[i] != NO_KEY)
            count_key(keys[i], 0);
    }
}

void count_input()
{
    count_pixels();
}

#else
// Bytes come here only when a strategy is forced, and unrolling 64 of them makes a pipeline slow to compile.
const uint LOADS_IN_FLIGHT = SAMPLE_SIZE == 1 ? 1 : 4;

#include "load/vectors.glsl"

void count_vector(uvec4 vector, uint channel, bool quick)
{
    [[unroll]] for (uint i = 0; i < VECTOR_SAMPLES; i += 4) {
        uvec4 counters = counters_of(four_in(vector, i), quick);
        [[unroll]] for (uint k = 0; k < 4; k++) {
            uint place = (i + k) % CHANNELS;
            count_key(key_of((channel + place) % CHANNELS, counters[k]), place);
        }
    }
}

void count_single(uint value, uint channel)
{
    count_key(key_of(channel, counter_of(value)), 0);
}

void count_input()
{
    if (can_be_quick())
        load_vectors(true);
    else
        load_vectors(false);
    load_singles();
}
#endif
