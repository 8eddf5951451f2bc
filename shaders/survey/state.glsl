// What a survey leaves in device memory, for each axis of each cell.
//
// An extreme is a low and a high word that only grow: the ordinal for the maximum, and its complement for the
// other two. Then come the count, the sum and the sum of squares, as limbs.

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
    return p.state + index * SURVEY_WORDS(KIND, SAMPLE_SIZE);
}

bool is_positive(uvec2 ordinal)
{
    return pair_less(uvec2(0, ZERO_ORDINAL), ordinal);
}

uvec2 larger_of(uvec2 a, uvec2 b)
{
    return pair_less(a, b) ? b : a;
}

uvec2 complement_of(uvec2 ordinal)
{
    return uvec2(IS_DOUBLE ? ~ordinal.x : 0, ~ordinal.y);
}
