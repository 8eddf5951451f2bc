// What reduce.comp leaves in device memory, for each axis of each cell.
//
// Each extreme is a low and a high word, coded so that atomicMax finds it and zeroed memory is empty: the minimum
// as the complement of its ordinal, the maximum as its ordinal, and the least positive sample as 0's ordinal less
// its own, which wraps. Then come superaccumulators for the count, the sum and the sum of squares.

const uint MINIMUM = 0;
const uint MAXIMUM = 1;
const uint LEAST_POSITIVE = 2;

const uint KEPT_EXTREMES = 2 * EXTREMES;
const uint MOMENTS = 4 * EXTREMES;

// Among the moments.
const uint SUM = COUNT_LIMBS;
const uint SQUARES = SUM + SUM_LIMBS(KIND, SAMPLE_SIZE);
const uint LIMBS = MOMENT_LIMBS(KIND, SAMPLE_SIZE);
const int BOTTOM = !IS_FLOAT ? 0 : IS_DOUBLE ? DOUBLE_BOTTOM : FLOAT_BOTTOM;

// That of 0, or of +0.
const uint ZERO_ORDINAL = IS_FLOAT ? SIGN : KIND == KIND_SIGNED ? SAMPLE_SIGN : 0;

uint state_of(uint index)
{
    return results.state + index * STATS_STATE_WORDS(KIND, SAMPLE_SIZE);
}

uvec2 larger_of(uvec2 a, uvec2 b)
{
    return u64_less(a, b) ? b : a;
}

four as_extremes(four ordinals, uint which)
{
    if (which == LEAST_POSITIVE)
        return four(ZERO_ORDINAL - ordinals.high - min(ordinals.low, 1u), -ordinals.low);
    if (which == MINIMUM)
        return four(~ordinals.high, IS_DOUBLE ? ~ordinals.low : uvec4(0));
    return ordinals;
}

// Each form is its own inverse.
uvec2 ordinal_in(uvec2 extreme, uint which)
{
    four ordinal = as_extremes(four(uvec4(extreme.y), uvec4(extreme.x)), which);
    return uvec2(ordinal.low.x, ordinal.high.x);
}

bool has_positive(uvec2 least_positive)
{
    return u64_less(uvec2(0, ZERO_ORDINAL), least_positive);
}
