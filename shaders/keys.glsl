// Joins load and bin, for the strategies that bin each sample before they count it.

// Bytes come here only when a strategy is forced, and unrolling 64 of them makes a pipeline slow to compile.
const uint LOADS_IN_FLIGHT = SAMPLE_SIZE == 1 ? 1 : 4;

#include "bin.glsl"
#include "counts.glsl"
#include "load.glsl"

// `place` is below CHANNELS and known at compile time. Within a vector, one place has one channel.
void count_key(uint key, uint place);

void count_vector(uvec4 vector, uint channel, bool shifted)
{
#ifdef FB
    if (SAMPLE_SIZE == 4 && !shifted) {
    uvec4 d = vector - p.bin.first;
    uvec4 c = uvec4(along_line(d.x), along_line(d.y), along_line(d.z), along_line(d.w));
    if (max(max(d.x, d.y), max(d.z, d.w)) > p.bin.span)
        c = mix(c, p.counts.bins + mix(uvec4(COUNTER_ABOVE), uvec4(COUNTER_BELOW), lessThan(vector, uvec4(p.bin.first))), greaterThan(d, uvec4(p.bin.span)));
    [[unroll]] for (uint i = 0; i < 4; i++) count_key(key_of((channel + i) % CHANNELS, c[i]), i % CHANNELS);
    return;
    }
#endif
    [[unroll]] for (uint i = 0; i < VECTOR_SAMPLES; i++) {
        uint value = sample_in(vector, i);
        uint place = i % CHANNELS;
        count_key(key_of((channel + place) % CHANNELS, counter_of(value, shifted)), place);
    }
}

void count_single(uint value, uint channel)
{
    count_key(key_of(channel, counter_of(value, false)), 0);
}

void count_input()
{
    if (SAMPLE_SIZE > 1 && p.bin.shift != NO_SHIFT)
        load_vectors(true);
    else
        load_vectors(false);
    load_singles();
}
