// Even bins of integers: a multiplication in fixed point gives the exact bin, with no thresholds.

fixed_scale_params fixed_scale_in(bin_params bin)
{
    return fixed_scale_params(bin.method[0], bin.method[1], bin.method[2],
                              fixed96(bin.method[3], bin.method[4], bin.method[5]),
                              fixed96(bin.method[6], bin.method[7], bin.method[8]));
}

// The carries are comparisons: uaddCarry is 5% slower on an H200.
uvec4 scaled(fixed_scale_params scale, uvec4 d)
{
    uvec4 low, high;
    uvec4 from_low = wide_product(d, scale.slope.low, low);
    uvec4 from_high = wide_product(d, scale.slope.high, high);
    from_low += uvec4(greaterThan(low, uvec4(~scale.offset.low)));
    uvec4 sum = high + scale.offset.high;
    from_high += uvec4(lessThan(sum, high)) + uvec4(lessThan(sum + from_low, from_low));
    return d * scale.slope.whole + scale.offset.whole + from_high;
}

// Four samples share the test for the usual case: a shift will do, and all are inside the range.
uvec4 counters_by_fixed_scale(ends_params ends, fixed_scale_params scale, uvec4 ordinals)
{
    uvec4 d = ordinals - ends.first;
    [[dont_flatten]] if (most_of(d) < scale.shifted_end)
        return d >> scale.shift;
    uvec4 counters = scaled(scale, d);
    if (most_of(d) > scale.span) {
        uvec4 outside = uvec4(ends.above);
        // On an H100 this costs 3%, although no sample is outside.
        if (CLOSED != 0)
            outside = mix(uvec4(ends.last_bin), outside, greaterThan(ordinals, uvec4(ends.last)));
        outside = mix(outside, uvec4(ends.below), lessThan(ordinals, uvec4(ends.first)));
        counters = mix(counters, outside, greaterThan(d, uvec4(scale.span)));
    }
    return counters;
}
