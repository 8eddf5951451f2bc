#version 450
// The cache strategy.
// Reads one piece of the input. Writes the counts, by atomics.
// A direct-mapped cache of (key, count) in shared memory stands in front of global atomics. The idea is Bryce
// Lelbach's "histocache" for CUB.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "bin/keys.glsl"

// The first SLOTS words are keys, the next SLOTS their counts. A claimed slot keeps its key to the end.
shared uint lds[SHARED_WORDS];

// Keys that differ only in their high bits are common (multiples of 256, sparse bit patterns), so the slot
// comes from the top of a product with 2^32 over the golden ratio, which every bit of the key reaches.
uint slot_of(uint key)
{
    return (key * 0x9e3779b1u >> 16) * SLOTS >> 16;
}

void count_key(uint key)
{
    uint slot = slot_of(key);
    uint owner = atomicLoad(lds[slot], gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
    if (owner == NO_KEY) {
        owner = atomicCompSwap(lds[slot], NO_KEY, key);
        if (owner == NO_KEY)
            owner = key;
    }
    if (owner == key)
        atomicAdd(lds[SLOTS + slot], 1);
    else
        add_to_key(key, 1);
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 keys = keys_of(counters, channels);
    [[unroll]] for (uint i = 0; i < 4; i++) {
        if (present[i])
            count_key(keys[i]);
    }
}

void main()
{
    begin_input();
    [[dont_unroll]] for (uint slot = gl_LocalInvocationIndex; slot < SLOTS; slot += gl_WorkGroupSize.x) {
        lds[slot] = NO_KEY;
        lds[SLOTS + slot] = 0;
    }
    barrier();

    read_input();
    barrier();

    [[dont_unroll]] for (uint slot = gl_LocalInvocationIndex; slot < SLOTS; slot += gl_WorkGroupSize.x) {
        if (lds[slot] != NO_KEY)
            add_to_key(lds[slot], lds[SLOTS + slot]);
    }
}
