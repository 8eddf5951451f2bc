#version 450
// Finishes the sums of weights.
// Reads each counter's superaccumulators. Writes its vkhist_sums, rounded once.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/values.glsl"
#include "math/convert.glsl"
#include "weights/sums.glsl"

const uvec2 F64_NAN = uvec2(0, 0x7ff80000u);

uvec2 with_non_finite(uvec2 bits, uint non_finite, bool squared)
{
    if (non_finite == 0)
        return bits;
    if (squared ? non_finite == SAW_NAN : non_finite > SAW_MINUS_INFINITY)
        return F64_NAN;
    return uvec2(0, !squared && non_finite == SAW_MINUS_INFINITY ? F64_INFINITY | SIGN : F64_INFINITY);
}

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.items; i += grid_size()) {
        uint limbs = results.state + i * WEIGHT_WORDS(WEIGHT_KIND);
        uint to = p.output_start + i * SUMS_WORDS;
        [[dont_unroll]] for (int power = 1; power <= 2; power++) {
            float192 sum = f192_from_limbs(power == 1 ? limbs : limbs + WEIGHT_SUM_LIMBS,
                                       power == 1 ? WEIGHT_SUM_LIMBS : SQUARE_LIMBS(WEIGHT_KIND, 4),
                                       FLOAT_WEIGHTS ? power * FLOAT_BOTTOM : 0);
            write_u64(to + 2 * (power - 1), with_non_finite(f64_from(sum, false), counts[limbs + NON_FINITE], power == 2));
            if (!FLOAT_WEIGHTS) {
                uvec4 exact = whole_words(sum);
                write_u64(to + 4 * power, exact.xy);
                write_u64(to + 4 * power + 2, exact.zw);
            }
        }
    }
}
