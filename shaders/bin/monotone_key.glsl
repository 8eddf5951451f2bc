// The marks of samples that are inside an axis's range. src/binning/monotone_key.c gives the same ones.

uint f64_mark(uvec2 bits, int scale)
{
    parts size = f64_parts(bits);
    uint whole = pair_scaled(size.mantissa, size.exponent + scale);
    return bits.y >= SIGN ? -whole : whole;
}

uvec4 linear_marks(search_params search, four values)
{
    uvec4 marks;
    if (IS_DOUBLE) {
        [[unroll]] for (uint i = 0; i < 4; i++)
            marks[i] = f64_mark(uvec2(values.low[i], values.high[i]), search.scale);
    } else {
        // Both steps are exact: the origin is 0, or within a factor of two of every sample.
        precise vec4 scaled =
            (uintBitsToFloat(values.high) - uintBitsToFloat(search.origin)) * intBitsToFloat(search.scale + 127 << 23);
        marks = uvec4(ivec4(scaled));
    }
    return marks - search.base;
}

uvec4 ordinal_marks(ends_params ends, search_params search, four ordinals)
{
    if (!IS_DOUBLE)
        return ordinals.high - ends.first << search.scale;
    uvec4 marks;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uvec2 d = pair_difference(uvec2(ordinals.low[i], ordinals.high[i]), uvec2(search.first_low, ends.first));
        marks[i] = pair_scaled(d, -search.scale);
    }
    return marks;
}

uvec4 marks_of(ends_params ends, search_params search, four values, bool linear)
{
    return IS_FLOAT && linear ? linear_marks(search, values) : ordinal_marks(ends, search, ordinals_of(values));
}
