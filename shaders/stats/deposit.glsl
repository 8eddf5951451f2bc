// A workgroup's moments in shared memory: a word for each extreme, then COPIES sets of superaccumulators.

#include "math/superaccumulator.glsl"

const bool HAS_MOMENTS = (OPTIONS & OPTION_MOMENTS) != 0;

shared uint lds[SHARED_WORDS];

void add_to_copy(uint limb, uint amount)
{
    [[dont_unroll]] for (; amount != 0; limb++) {
        uint before = atomicAdd(lds[EXTREMES + limb * COPIES + gl_LocalInvocationIndex % COPIES], amount);
        amount = carry_of(before, amount);
    }
}

// Adds size * 2^position to the sum that starts at limb `first`. Bits under its bottom are dropped.
void deposit(uint first, bool negative, uvec4 size, int position)
{
    if (position < 0) {
        size = uvec4(u64_scaled(size.xy, position), 0, 0, 0);
        position = 0;
    }
    uint limb = first + uint(position) / LIMB_BITS;
    uint shift = uint(position) % LIMB_BITS;
    uint bits = size.x << shift & LIMB_MASK;
    [[dont_unroll]] for (shift = LIMB_BITS - shift; size != uvec4(0); shift = LIMB_BITS) {
        add_to_copy(limb++, negative ? -bits : bits);
        size = size >> shift | uvec4(size.yzw, 0) << 32 - shift;
        bits = size.x & LIMB_MASK;
    }
}

void clear_lds()
{
    uint words = EXTREMES + (HAS_MOMENTS ? LIMBS * COPIES : 0);
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < words; i += gl_WorkGroupSize.x)
        lds[i] = 0;
}

// The copies could overflow a limb together, so their top bits go to the next.
void flush_moments(uint state)
{
    [[dont_unroll]] for (uint limb = gl_LocalInvocationIndex; limb < LIMBS; limb += gl_WorkGroupSize.x) {
        uvec2 sum = uvec2(0);
        [[unroll]] for (uint copy = 0; copy < COPIES; copy++) {
            int held = int(lds[EXTREMES + limb * COPIES + (copy + limb) % COPIES]);
            sum += uvec2(held & LIMB_MASK, held >> LIMB_BITS);
        }
        add_to_limb(state + MOMENTS + limb, sum.x);
        add_to_limb(state + MOMENTS + limb + 1, sum.y);
    }
}

// The whole workgroup calls it together.
void flush_state(uint state)
{
    barrier();
    if (gl_LocalInvocationIndex < EXTREMES)
        atomicMax(counts[state + 2 * gl_LocalInvocationIndex + uint((mode & MODE_LOW_WORDS) == 0)],
                  lds[gl_LocalInvocationIndex]);
    if (HAS_MOMENTS)
        flush_moments(state);
}
