#version 450
// The private strategy for weights of up to 16 bits.
// Reads one piece of the input, with its weights. Writes the counts and the superaccumulators, by atomics.
// A key has COPIES of a few plain words in shared memory. Their terms are small, so a word seldom wraps.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "bin/keys.glsl"
#include "weights/sums.glsl"

shared uint lds[SHARED_WORDS];

const uint WORDS = SMALL_WEIGHT_WORDS(WEIGHT_SIZE, (OPTIONS & OPTION_SQUARES) != 0);

// The first word has the count in its low bits, so that one atomic adds to both.
const uint COUNT_BITS = 12;
const uint COUNT_MASK = (1 << COUNT_BITS) - 1;

uint word_of(uint key, uint word, uint copy)
{
    return (word * key_count() + key) * COPIES + copy;
}

uvec4 terms_of(uvec4 weights, uint word)
{
    if (word >= WEIGHT_SIZE)
        return WEIGHT_SIZE == 1 ? weights * weights : bitfieldExtract(weights * weights, int(16 * (word - WEIGHT_SIZE)), 16);
    return word == 1 ? weights >> 8 : ((WEIGHT_SIZE == 1 ? weights : weights & 0xff) << COUNT_BITS) + 1;
}

// Adds to the superaccumulator that a word belongs to, in the units of the word's weights or squares. The amount can
// be negative, and has under 40 bits.
void add_to_sum(uint key, uint word, uvec2 amount)
{
    uint limbs = sums_of(key) + (word < WEIGHT_SIZE ? 0 : WEIGHT_SUM_LIMBS);
    uint shift = word < WEIGHT_SIZE ? 8 * word : 16 * (word - WEIGHT_SIZE);
    amount = amount << shift | uvec2(0, amount.x >> 1 >> 31 - shift);
    // Most fit one addition to the lowest limb.
    bool fits = amount.y == 0 && amount.x < SIGN;
    add_to_limb(limbs, fits ? amount.x : amount.x & LIMB_MASK);
    add_to_limb(limbs + 1, fits ? 0 : u64_scaled(amount, -LIMB_BITS));
}

// A count that wraps has carried 1 into the weights, which is taken back.
void mend(uint key, uint word, uint before, uint term)
{
    uvec2 lost = uvec2(0, uint(before + term < term));
    if (word == 0) {
        bool count_wraps = (before & COUNT_MASK) + (term & 1) > COUNT_MASK;
        if (count_wraps)
            add_to_key(key, COUNT_MASK + 1);
        lost = u64_difference(uvec2(lost.y << 32 - COUNT_BITS, 0), uvec2(uint(count_wraps), 0));
    }
    add_to_sum(key, word, lost);
}

void add_terms(uvec4 keys, uint word, uvec4 terms)
{
    uvec4 before;
    UP_TO_FOUR(i, 4, before[i] = atomicAdd(lds[word_of(keys[i], word, gl_LocalInvocationIndex % COPIES)], terms[i]))
    // Only a word that is all but full can have wrapped.
    bool is_near_wrap = most_of(before) >= ~0u << 20 || word == 0 && least_of(~before & COUNT_MASK) == 0;
    [[dont_unroll]] for (uint i = 0; i < 4 && is_near_wrap; i++) {
        mend(keys.x, word, before.x, terms.x);
        keys = keys.yzwx;
        before = before.yzwx;
        terms = terms.yzwx;
    }
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    UP_TO_FOUR(word, WORDS, add_terms(keys_of(counters, channels), word, mix(uvec4(0), terms_of(weights, word), present)))
}

void flush_word(uint key, uint word)
{
    uint count = 0;
    uvec2 sum = uvec2(0);
    [[unroll]] for (uint copy = 0; copy < COPIES; copy++) {
        uint held = lds[word_of(key, word, key % COPIES ^ copy)];
        count += held & COUNT_MASK;
        sum = u64_sum(sum, uvec2(word == 0 ? held >> COUNT_BITS : held, 0));
    }
    if (word == 0 && count != 0)
        add_to_key(key, count);
    add_to_sum(key, word, sum);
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
