// From a cumulative count to a LUT's level, rounded step by step as OpenCV's f32 is. It is worked out in integers, so
// that it is the same however a device rounds.

// value / 2^shift, to the nearest with ties to even. That must be under 2^31.
uint rounded_shift(uvec2 value, int shift)
{
    uint half_up = (u64_scaled(value, 1 - shift) + 1) / 2;
    int lowest_bit = value.x != 0 ? findLSB(value.x) : 32 + findLSB(value.y);
    return lowest_bit == shift - 1 ? half_up & ~1u : half_up;
}

// The f32 that is nearest to value * 2^exponent. Its mantissa is 0, or from 2^23 to 2^24.
parts nearest_f32(uvec2 value, int exponent)
{
    int shift = (value.y != 0 ? 32 + findMSB(value.y) : findMSB(value.x)) - 23;
    return parts(uvec2(rounded_shift(value, shift), 0), exponent + shift);
}

// The quotient of two f32, correctly rounded. Vulkan's own division is not.
parts quotient_of(parts a, parts b)
{
    const int BITS_AFTER_POINT = 26;
    uint quotient = a.mantissa.x / b.mantissa.x;
    uint rest = a.mantissa.x % b.mantissa.x;
    for (uint i = 0; i < BITS_AFTER_POINT; i++) {
        uint fits = uint(2 * rest >= b.mantissa.x);
        quotient = 2 * quotient + fits;
        rest = 2 * rest - fits * b.mantissa.x;
    }
    return nearest_f32(uvec2(quotient | min(rest, 1), 0), a.exponent - b.exponent - BITS_AFTER_POINT);
}

// What takes a count of `total` to `white`.
parts scale_for(uint white, uint total)
{
    return quotient_of(nearest_f32(uvec2(white, 0), 0), nearest_f32(uvec2(total, 0), 0));
}

uint scaled_level(uint count, parts scale, uint max_code)
{
    parts factor = nearest_f32(uvec2(count, 0), 0);
    parts level = nearest_f32(u64_product(factor.mantissa.x, scale.mantissa.x), factor.exponent + scale.exponent);
    return min(rounded_shift(level.mantissa, -level.exponent), max_code);
}
