#version 450
// The private strategy for weights of up to 16 bits.
// Reads one piece of the input, with its weights. Writes the counts and the superaccumulators, by atomics.
// A key has COPIES of a few plain words in shared memory. No term has over 16 bits, and the grid gives no copy more
// than SMALL_WEIGHTS_A_COPY of them, so nothing wraps.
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

uvec4 terms_of(uvec4 weights, uint word)
{
    return word == 0 ? uvec4(1) : word == 1 ? weights : word == 2 ? weights * weights & 0xffff : weights * weights >> 16;
}

// Lanes that share a copy and a key take turns, so four equal keys are added up first.
void count_four(uvec4 keys, bvec4 present, uvec4 weights, uint channel)
{
    uint copy = gl_LocalInvocationIndex % COPIES;
    bool are_equal = keys == keys.yzwx;
    [[unroll]] for (uint word = 0; word < WORDS; word++) {
        uvec4 terms = mix(uvec4(0), terms_of(weights, word), present);
        atomicAdd(lds[word_of(keys.x, word, copy)], terms.x + (are_equal ? terms.y + terms.z + terms.w : 0));
    }
    if (are_equal)
        return;
    [[unroll]] for (uint word = 0; word < WORDS; word++) {
        uvec4 terms = mix(uvec4(0), terms_of(weights, word), present);
        [[unroll]] for (uint i = 1; i < 4; i++)
            atomicAdd(lds[word_of(keys[i], word, copy)], terms[i]);
    }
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
        uint limbs = sums_of(key) + (word == 1 ? 0 : WEIGHT_SUM_LIMBS);
        // Most sums fit one addition to the lowest limb.
        bool fits = sum.y == 0 && sum.x < SIGN;
        add_to_limb(limbs, fits ? sum.x : sum.x & LIMB_MASK);
        add_to_limb(limbs + 1, fits ? 0 : u64_scaled(sum, -LIMB_BITS));
    }
}

void main()
{
    begin_input();
    for (uint i = gl_LocalInvocationIndex; i < WORDS * key_count() * COPIES; i += gl_WorkGroupSize.x)
        lds[i] = 0;
    barrier();
    read_input();
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < WORDS * key_count(); i += gl_WorkGroupSize.x)
        flush_word(i % key_count(), i / key_count());
}
