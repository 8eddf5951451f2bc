// The superaccumulators of the weights, in device memory.
//
// A weight spans two limbs, and its square four. Which limbs those are follows from its band: a float's exponent,
// in steps of LIMB_BITS. Integers are all in band 0.

#include "math/superaccumulator.glsl"

const bool FLOAT_WEIGHTS = WEIGHT_KIND == KIND_FLOAT;
const uint WEIGHT_SUM_LIMBS = SUM_LIMBS(WEIGHT_KIND, 4);
const uint NON_FINITE = WEIGHT_WORDS(WEIGHT_KIND) - 1;
const uint SAW_INFINITY = 1;
const uint SAW_MINUS_INFINITY = 2;
const uint SAW_NAN = SAW_INFINITY | SAW_MINUS_INFINITY | 4;

uint sums_of(uint key)
{
    uint histogram = cell * CHANNELS + key % CHANNELS;
    return results.state + (histogram * (results.bins + OUTSIDE_COUNTERS) + key / CHANNELS) * WEIGHT_WORDS(WEIGHT_KIND);
}

// A run's terms are the sum's two limbs, then the four of the squares.
const uint TERMS = 6;

bool can_have(uint term)
{
    return FLOAT_WEIGHTS || (term < 2 ? LIMB_BITS * term < 8 * WEIGHT_SIZE : LIMB_BITS * (term - 2) < 16 * WEIGHT_SIZE);
}

// Where a term goes, if the squares' limbs start at `squares`.
uint limb_of(uint term, uint band, uint squares)
{
    return term < 2 ? band + term : squares + 2 * band + term - 2;
}
