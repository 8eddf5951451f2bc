// Between reals and the other numbers: limbs, ordinals, and IEEE floats.

#include "number/real.glsl"

real real_from_f64(uvec2 bits)
{
    parts size = f64_parts(bits);
    return real_from(bits.y >= SIGN, size.mantissa, size.exponent);
}

// Takes the low and the high word, as they are in a `four`.
real real_from_ordinal(uvec2 ordinal)
{
    if (!IS_FLOAT) {
        uint zero = KIND == KIND_SIGNED ? SAMPLE_SIGN : 0;
        return real_from(ordinal.y < zero, uvec2(max(ordinal.y, zero) - min(ordinal.y, zero), 0), 0);
    }
    uvec2 bits = ordinal.y < SIGN ? ~ordinal : ordinal ^ uvec2(0, SIGN);
    if (IS_DOUBLE)
        return real_from_f64(bits);
    parts size = f32_parts(bits.y);
    return real_from(bits.y >= SIGN, size.mantissa, size.exponent);
}

// From the top down, so that limbs which cancel do so before any bit is lost.
real real_from_limbs(uint at, uint limbs, int bottom)
{
    real sum = real_from(0);
    [[dont_unroll]] for (uint i = limbs; i-- != 0;) {
        uint limb = counts[at + i];
        if (limb != 0)
            sum = sum_of(sum, real_from(limb >= SIGN, uvec2(limb >= SIGN ? -limb : limb, 0),
                                        bottom + LIMB_BITS * int(i)));
    }
    return sum;
}

// The whole part of |a|, which must be under 2^128.
uvec4 whole_words(real a)
{
    shift_down(a.words, -a.exponent);
    return uvec4(a.words[0], a.words[1], a.words[2], a.words[3]);
}

// |a| in units of 2^exponent, which must be under 2^62. Rounds `a` up, or to the nearest with ties to even.
uvec2 rounded(real a, int exponent, bool up)
{
    shift_down(a.words, exponent - 2 - a.exponent);
    uint rest = a.words[0] % 4;
    uvec2 units = uvec2(a.words[0] >> 2 | a.words[1] << 30, a.words[1] >> 2);
    bool grows = up ? rest != 0 && !a.negative : rest + units.x % 2 > 2;
    return pair_sum(units, uvec2(uint(grows), 0));
}

uvec2 f64_from(real a, bool up)
{
    int unit = max(top_exponent(a) - 52, DOUBLE_BOTTOM);
    uvec2 bits = pair_sum(rounded(a, unit, up), uvec2(0, unit - DOUBLE_BOTTOM << 20));
    if (top_exponent(a) > 1023)
        bits = uvec2(0, F64_INFINITY);
    return bits | uvec2(0, a.negative ? SIGN : 0);
}

// Rounds up. What is below the lowest f32 becomes that.
uint f32_from(real a)
{
    int unit = max(top_exponent(a) - 23, -149);
    uint bits = rounded(a, unit, true).x + uint(unit + 149 << 23);
    if (top_exponent(a) > 127)
        bits = F32_INFINITY - uint(a.negative);
    return bits | (a.negative ? SIGN : 0);
}
