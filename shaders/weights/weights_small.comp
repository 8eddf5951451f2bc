#version 450
// The private strategy for weights of up to 16 bits.
// Reads one piece of the input, with its weights. Writes the counts and the superaccumulators, by atomics.
// A key has COPIES of a few plain words in shared memory. No term has over 16 bits, so a word seldom wraps.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "bin/keys.glsl"
#include "weights/sums.glsl"

shared uint lds[SHARED_WORDS];

// The count, the sum, and the low and the high half of the squares, as far as there are any.
const uint WORDS = SMALL_WEIGHT_WORDS(WEIGHT_SIZE, (OPTIONS & OPTION_SQUARES) != 0);

uint word_of(uint key, uint word, uint copy)
{
    return (word * key_count() + key) * COPIES + copy;
}

// The superaccumulator that a word after the count belongs to.
uint limbs_of(uint key, uint word)
{
    return sums_of(key) + (word == 1 ? 0 : WEIGHT_SUM_LIMBS);
}

void add_terms(uvec4 keys, uint word, uvec4 terms)
{
    uvec4 after;
    UP_TO_FOUR(i, 4, after[i] = atomicAdd(lds[word_of(keys[i], word, gl_LocalInvocationIndex % COPIES)], terms[i]) + terms[i])
    [[dont_unroll]] for (bvec4 wraps = lessThan(after, terms); any(wraps); wraps = bvec4(wraps.yzw, false)) {
        uint bit = word == 3 ? 48 : 32;
        add_to_limb(limbs_of(keys.x, word) + bit / LIMB_BITS, uint(wraps.x) << bit % LIMB_BITS);
        keys = keys.yzwx;
    }
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uint channel)
{
    uvec4 keys = keys_of(counters, channel);
    uint copy = gl_LocalInvocationIndex % COPIES;
    UP_TO_FOUR(i, 4, atomicAdd(lds[word_of(keys[i], 0, copy)], 1))
    // Taking the few that are absent away again is faster than a branch around each addition.
    [[dont_flatten]] if (!all(present)) {
        UP_TO_FOUR(i, 4, if (!present[i]) atomicAdd(lds[word_of(keys[i], 0, copy)], -1u))
        weights = mix(uvec4(0), weights, present);
    }
    add_terms(keys, 1, weights);
    if (WORDS > 2)
        add_terms(keys, 2, weights * weights & 0xffff);
    if (WORDS > 3)
        add_terms(keys, 3, weights * weights >> 16);
}

void flush_word(uint key, uint word)
{
    uvec2 sum = uvec2(0);
    [[unroll]] for (uint copy = 0; copy < COPIES; copy++)
        sum = u64_sum(sum, uvec2(lds[word_of(key, word, key % COPIES ^ copy)], 0));
    if (word == 3)
        sum = sum << 16 | uvec2(0, sum.x >> 16);
    if (word == 0 && sum.x != 0)
        add_to_key(key, sum.x);
    if (word != 0) {
        uint limbs = limbs_of(key, word);
        // Most sums fit one addition to the lowest limb.
        bool fits = sum.y == 0 && sum.x < SIGN;
        add_to_limb(limbs, fits ? sum.x : sum.x & LIMB_MASK);
        add_to_limb(limbs + 1, fits ? 0 : u64_scaled(sum, -LIMB_BITS));
    }
}

void main()
{
    begin_input();
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < WORDS * key_count() * COPIES; i += gl_WorkGroupSize.x)
        lds[i] = 0;
    barrier();
    read_input();
    barrier();
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < WORDS * key_count(); i += gl_WorkGroupSize.x)
        flush_word(i % key_count(), i / key_count());
}
