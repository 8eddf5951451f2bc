// The edges of an axis as doubles, the same that src/binning/edges.c gives.

// Of a double.
float192 multiple_of(uvec2 bits, uint factor)
{
    parts size = f64_parts(bits);
    uvec2 low = u64_product(size.mantissa.x, factor);
    uvec2 high = u64_sum(u64_product(size.mantissa.y, factor), uvec2(low.y, 0));
    return normalized(float192(bits.y >= SIGN, size.exponent - F192_BITS + 96, uint[](0, 0, 0, low.x, high.x, high.y)));
}

uvec2 even_edge(uvec2 lo, uvec2 hi, uint edge, uint bins)
{
    float192 sum = sum_of(multiple_of(lo, bins - edge), multiple_of(hi, edge));
    return f64_from(quotient_of(sum, f192_from(bins)), true);
}

float192 power_of(float192 base, uint exponent)
{
    float192 power = f192_from(1);
    // Squaring and multiplying take turns, so that the code has one product.
    [[dont_unroll]] for (int step = 2 * findMSB(exponent) + 1; step >= 0; step--) {
        float192 factor = base;
        if (step % 2 == 1)
            factor = power;
        if (step % 2 == 1 || (exponent >> step / 2 & 1) != 0)
            power = product_of(power, factor);
    }
    return power;
}

// The nearest double is the first whose upper rounding boundary, to the power of `bins`, reaches the target.
uvec2 log_edge(uvec2 lo, uvec2 hi, uint edge, uint bins)
{
    float192 target = product_of(power_of(f192_from_f64(lo), bins - edge), power_of(f192_from_f64(hi), edge));
    [[dont_unroll]] while (lo != hi) {
        uvec2 middle = u64_sum(lo, hi);
        middle = uvec2(middle.x >> 1 | middle.y << 31, middle.y >> 1);
        parts size = f64_parts(middle);
        float192 boundary = f192_from(false, u64_sum(size.mantissa, size.mantissa) | uvec2(1, 0), size.exponent - 1);
        if (is_smaller(power_of(boundary, bins), target))
            lo = u64_sum(middle, uvec2(1, 0));
        else
            hi = middle;
    }
    return lo;
}
