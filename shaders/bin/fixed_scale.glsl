// Even bins of integers: a multiplication in fixed point gives the exact bin, with no thresholds.

fixed_scale_params fixed_scale_in(bin_params bin)
{
    return fixed_scale_params(bin.method[0], bin.method[1], bin.method[2],
                              fixed96(bin.method[3], bin.method[4], bin.method[5]),
                              fixed96(bin.method[6], bin.method[7], bin.method[8]));
}

// The carries are comparisons: uaddCarry is 5% slower on an H200. Four at once would spill Intel's registers.
uint scaled(fixed_scale_params scale, uint d)
{
    uvec2 low = u64_product(d, scale.slope.low);
    uvec2 high = u64_product(d, scale.slope.high);
    uint from_low = low.y + uint(low.x > ~scale.offset.low);
    uint sum = high.x + scale.offset.high;
    uint from_high = high.y + uint(sum < high.x) + uint(sum + from_low < from_low);
    return d * scale.slope.whole + scale.offset.whole + from_high;
}

// Four samples share the test for the usual case: a shift will do, and all are inside the range.
uvec4 counters_by_fixed_scale(ends_params ends, fixed_scale_params scale, uvec4 ordinals)
{
    uvec4 d = ordinals - ends.first;
    [[dont_flatten]] if (most_of(d) < scale.shifted_end)
        return d >> scale.shift;
    uvec4 counters = uvec4(scaled(scale, d.x), scaled(scale, d.y), scaled(scale, d.z), scaled(scale, d.w));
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
