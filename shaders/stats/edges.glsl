// The edges of an axis as doubles, the same that src/binning/edges.c gives.

uvec2 even_edge(real lo, real hi, uint edge, uint bins)
{
    real sum = sum_of(product_of(lo, real_from(bins - edge)), product_of(hi, real_from(edge)));
    return f64_from(quotient_of(sum, real_from(bins)), true);
}

real power_of(real base, uint exponent)
{
    real power = real_from(1);
    // Squaring and multiplying take turns, so that the code has one product.
    [[dont_unroll]] for (int step = 2 * findMSB(exponent) + 1; step >= 0; step--) {
        real factor = base;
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
    real target = product_of(power_of(real_from_f64(lo), bins - edge), power_of(real_from_f64(hi), edge));
    [[dont_unroll]] while (lo != hi) {
        uvec2 middle = pair_sum(lo, hi);
        middle = uvec2(middle.x >> 1 | middle.y << 31, middle.y >> 1);
        parts size = f64_parts(middle);
        real boundary = real_from(false, pair_sum(size.mantissa, size.mantissa) | uvec2(1, 0), size.exponent - 1);
        if (is_smaller(power_of(boundary, bins), target))
            lo = pair_sum(middle, uvec2(1, 0));
        else
            hi = middle;
    }
    return lo;
}
