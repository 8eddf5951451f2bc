// The samples' types. Only integer operations look at a float's bits, since GPUs flush denormals.

#include "math/uint64.glsl"
#include "math/unfused.glsl"

const bool IS_FLOAT = KIND == KIND_FLOAT;
const bool IS_DOUBLE = SAMPLE_SIZE == 8;
const uint SAMPLE_MASK = 0xffffffffu >> (IS_DOUBLE ? 0 : 32 - 8 * SAMPLE_SIZE);
const uint SAMPLE_SIGN = SAMPLE_MASK / 2 + 1;

const uint SIGN = 0x80000000u;
const uint F32_INFINITY = 0x7f800000u;
const uint F64_INFINITY = 0x7ff00000u;
const uint INFINITY = IS_DOUBLE ? F64_INFINITY : F32_INFINITY;

// Adding WHOLE leaves a float's whole part in its low bits. GPUs convert at a quarter of the rate of that.
const float WHOLE = 8388608;

// Four samples, or their ordinals. Only f64 has low words.
struct four {
    uvec4 high;
    uvec4 low;
};

// Turns the f16 in the low or the high half of each word into the f32 of the same value. Vulkan lets the conversion
// flush denormals, so where it gives a zero, those are made again from their integers.
uvec4 from_halves(uvec4 words, uint which)
{
    const bool BY_BITS = (READING & READ_HALVES_BY_BITS) != 0;
    uvec4 bits = uvec4(0);
    if (!BY_BITS) {
        UP_TO_FOUR(i, 4, bits[i] = floatBitsToUint(unpackHalf2x16(words[i])[which]))
    }
    [[dont_flatten]] if (least_of(bits << 1) == 0) {
        words >>= 16 * which;
        uvec4 size = words & 0x7fff;
        uvec4 signs = words << 16 & SIGN;
        if (BY_BITS)
            bits = (size << 13) + mix(uvec4(112 << 23), uvec4(224 << 23), greaterThanEqual(size, uvec4(0x7c00))) | signs;
        bits = mix(bits, floatBitsToUint(vec4(size) * (1.0 / (1 << 24))) | signs, lessThan(size, uvec4(0x400)));
    }
    return bits;
}

four ordinals_of(four values)
{
    if (!IS_FLOAT)
        return four(KIND == KIND_SIGNED ? values.high ^ SAMPLE_SIGN : values.high, uvec4(0));
    uvec4 negative = uvec4(ivec4(values.high) >> 31);
    return four(values.high ^ (negative | SIGN), IS_DOUBLE ? values.low ^ negative : uvec4(0));
}

bvec4 are_nan(four values)
{
    return greaterThan(values.high & ~SIGN | min(values.low, 1u), uvec4(INFINITY));
}

bvec4 precede(four a, four b)
{
    bvec4 by_high = lessThan(a.high, b.high);
    return IS_DOUBLE ? mix(by_high, lessThan(a.low, b.low), equal(a.high, b.high)) : by_high;
}

// A finite float's size is mantissa * 2^exponent.
struct parts {
    uvec2 mantissa;
    int exponent;
};

parts f32_parts(uint bits)
{
    uint field = max(bits >> 23 & 0xff, 1);
    return parts(uvec2((bits & ~SIGN) - (field - 1 << 23), 0), int(field) - 150);
}

parts f64_parts(uvec2 bits)
{
    uint field = max(bits.y >> 20 & 0x7ff, 1);
    return parts(uvec2(bits.x, (bits.y & ~SIGN) - (field - 1 << 20)), int(field) - 1075);
}
