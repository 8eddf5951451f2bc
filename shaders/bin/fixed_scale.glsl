// Even bins of integers: a fixed-point line gives the exact bin, with no table.

line_params line_in(bin_params bin)
{
    return line_params(bin.method[0], bin.method[1], fixed96(bin.method[2], bin.method[3], bin.method[4]),
                       fixed96(bin.method[5], bin.method[6], bin.method[7]));
}

// The carries are comparisons: uaddCarry is 5% slower on an H200.
uint along(line_params line, uint d)
{
    uint low, low_over, high, high_over;
    umulExtended(d, line.slope.low, low_over, low);
    umulExtended(d, line.slope.high, high_over, high);
    uint from_low = low_over + uint(low > ~line.offset.low);
    uint sum = high + line.offset.high;
    uint from_high = high_over + uint(sum < high) + uint(sum + from_low < from_low);
    return d * line.slope.whole + line.offset.whole + from_high;
}

// Four samples share the test for the usual case, that all are inside the range.
uvec4 counters_by_line(ends_params ends, line_params line, uvec4 ordinals, bool shifted)
{
    uvec4 d = ordinals - ends.first;
    uvec4 counters = d >> line.shift % 32;
    if (!shifted)
        counters = uvec4(along(line, d.x), along(line, d.y), along(line, d.z), along(line, d.w));
    if (most_of(d) > line.span) {
        uvec4 outside = uvec4(ends.above);
        // On an H100 this costs 3%, although no sample is outside.
        if (CLOSED != 0)
            outside = mix(uvec4(ends.last_bin), outside, greaterThan(ordinals, uvec4(ends.last)));
        outside = mix(outside, uvec4(ends.below), lessThan(ordinals, uvec4(ends.first)));
        counters = mix(counters, outside, greaterThan(d, uvec4(line.span)));
    }
    return counters;
}
