// Bin: from a sample's value to its counter, which is a bin, below or above.

// The carries are comparisons: uaddCarry is 5% slower on an H200.
uint along_line(uint d)
{
    uint low, low_over, high, high_over;
    umulExtended(d, p.bin.slope.low, low_over, low);
    umulExtended(d, p.bin.slope.high, high_over, high);
    uint from_low = low_over + uint(low > ~p.bin.offset.low);
    uint sum = high + p.bin.offset.high;
    uint from_high = high_over + uint(sum < high) + uint(sum + from_low < from_low);
    return d * p.bin.slope.whole + p.bin.offset.whole + from_high;
}

// Four samples share the test for the usual case, that all are inside the range.
uvec4 counters_of(uvec4 values, bool shifted)
{
    uvec4 d = values - p.bin.first;
    uvec4 counters = d >> p.bin.shift % 32;
    if (!shifted)
        counters = uvec4(along_line(d.x), along_line(d.y), along_line(d.z), along_line(d.w));
    if (max(max(d.x, d.y), max(d.z, d.w)) > p.bin.span) {
        uvec4 outside = mix(uvec4(COUNTER_ABOVE), uvec4(COUNTER_BELOW), lessThan(values, uvec4(p.bin.first)));
        counters = mix(counters, p.counts.bins + outside, greaterThan(d, uvec4(p.bin.span)));
    }
    return counters;
}

uint counter_of(uint value)
{
    return counters_of(uvec4(value), false).x;
}

bool can_shift()
{
    return SAMPLE_SIZE > 1 && p.bin.shift != NO_SHIFT;
}
