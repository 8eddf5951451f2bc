// Adds up a run of weights in registers, for as long as they have one key and one band.

#include "weights/sums.glsl"

// So that no term reaches 2^31.
const uint MAX_RUN = (1 << 31 - LIMB_BITS) - 1;

uint run_key = NO_KEY;
uint run_band = 0;
uint run_length = 0;
uint run_terms[TERMS];

// Puts a run that is not empty wherever the kernel keeps its sums.
void store_run();

// What the limb after a term's own gets, if that wrapped. Only the sum can be negative.
uint carry_after(uint term)
{
    return carry_for(term == 0 ? run_terms[0] : term == 1 ? run_terms[1] : 1);
}

void store_run_globally()
{
    add_to_key(run_key, run_length);
    uint sums = sums_of(run_key);
    uint wraps = 0;
    [[unroll]] for (uint term = 0; term < TERMS; term++) {
        if (can_have(term) && run_terms[term] != 0) {
            uint before = atomicAdd(counts[sums + limb_of(term, run_band, WEIGHT_SUM_LIMBS)], run_terms[term]);
            wraps |= wrapped(before, run_terms[term]) >> 31 << term;
        }
    }
    [[dont_unroll]] for (; wraps != 0; wraps &= wraps - 1) {
        uint term = findLSB(wraps);
        add_to_limb(sums + limb_of(term, run_band, WEIGHT_SUM_LIMBS) + 1, carry_after(term));
    }
}

void end_run()
{
    if (run_length != 0)
        store_run();
    run_length = 0;
    [[unroll]] for (uint term = 0; term < TERMS; term++)
        run_terms[term] = 0;
}

void add_weight(uint key, uint weight)
{
    uvec2 size = uvec2(weight, 0);
    uint band = 0;
    if (FLOAT_WEIGHTS) {
        if ((weight & ~SIGN) >= F32_INFINITY) {
            atomicOr(counts[sums_of(key) + NON_FINITE],
                     (weight & ~SIGN) > F32_INFINITY ? SAW_NAN : weight >= SIGN ? SAW_MINUS_INFINITY : SAW_INFINITY);
            weight = 0;
        }
        parts given = f32_parts(weight);
        uint position = given.exponent - FLOAT_BOTTOM;
        // A zero fits any band, so it need not end a run.
        band = given.mantissa.x == 0 ? run_band : position / LIMB_BITS;
        size = u64_product(given.mantissa.x, 1u << position % LIMB_BITS);
    }
    if (any(bvec3(key != run_key, band != run_band, run_length == MAX_RUN)))
        end_run();
    run_key = key;
    run_band = band;
    run_length++;

    uint sign = FLOAT_WEIGHTS && weight >= SIGN ? -1u : 1;
    uvec4 square = u64_square(size);
    run_terms[0] += sign * (size.x & LIMB_MASK);
    run_terms[1] += sign * (size.x >> 24 | size.y << 8);
    run_terms[2] += square.x & LIMB_MASK;
    run_terms[3] += (square.x >> 24 | square.y << 8) & LIMB_MASK;
    run_terms[4] += (square.y >> 16 | square.z << 16) & LIMB_MASK;
    run_terms[5] += square.z >> 8;
}

void add_weights(uvec4 keys, bvec4 present, uvec4 weights)
{
    UP_TO_FOUR(i, 4, if (present[i]) add_weight(keys[i], weights[i]))
}
