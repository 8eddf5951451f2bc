// The edges of an axis as doubles, the same that src/binning/edges.c gives.

uvec2 even_edge(float192 lo, float192 hi, uint edge, uint bins)
{
    float192 sum = sum_of(product_of(lo, f192_from(bins - edge)), product_of(hi, f192_from(edge)));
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
