// The monotone keys of samples that are inside an axis's range. src/binning/monotone_key.c gives the same ones.

uint f64_key(uvec2 bits, int scale)
{
    parts size = f64_parts(bits);
    uint whole = u64_scaled(size.mantissa, size.exponent + scale);
    return bits.y >= SIGN ? -whole : whole;
}

uvec4 linear_keys(search_params search, four values)
{
    uvec4 monotone;
    if (IS_DOUBLE) {
        [[unroll]] for (uint i = 0; i < 4; i++)
            monotone[i] = f64_key(uvec2(values.low[i], values.high[i]), search.scale);
    } else {
        // Every step is exact, and stays so if a compiler fuses or regroups them: the factor is a power of two, and
        // the origin is 0 or within a factor of two of every sample.
        float factor = intBitsToFloat(search.scale + 127 << 23);
        monotone = uvec4(ivec4(uintBitsToFloat(values.high) * factor - uintBitsToFloat(search.origin) * factor));
    }
    return monotone - search.base;
}

uvec4 ordinal_keys(ends_params ends, search_params search, four ordinals)
{
    if (!IS_DOUBLE)
        return ordinals.high - ends.first << search.scale;
    uvec4 monotone;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uvec2 d = u64_difference(uvec2(ordinals.low[i], ordinals.high[i]), uvec2(search.first_low, ends.first));
        monotone[i] = u64_scaled(d, -search.scale);
    }
    return monotone;
}

uvec4 monotone_keys_of(ends_params ends, search_params search, four values, bool linear)
{
    return IS_FLOAT && linear ? linear_keys(search, values) : ordinal_keys(ends, search, ordinals_of(values));
}
