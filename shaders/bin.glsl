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

uint counter_of(uint value, bool shifted)
{
    uint d = value - p.bin.first;
    uint inside = shifted ? d >> p.bin.shift : along_line(d);
    uint outside = p.counts.bins + (value < p.bin.first ? COUNTER_BELOW : COUNTER_ABOVE);
    return d <= p.bin.span ? inside : outside;
}

// Four samples inside the range, as is usual, share one test.
uvec4 counters_of(uvec4 values)
{
    uvec4 d = values - p.bin.first;
    bool inside = max(max(d.x, d.y), max(d.z, d.w)) <= p.bin.span;
    if (inside && p.bin.shift != NO_SHIFT)
        return d >> p.bin.shift;
    uvec4 counters = p.bin.shift != NO_SHIFT
                         ? d >> p.bin.shift
                         : uvec4(along_line(d.x), along_line(d.y), along_line(d.z), along_line(d.w));
    if (inside)
        return counters;
    uvec4 outside = mix(uvec4(COUNTER_ABOVE), uvec4(COUNTER_BELOW), lessThan(values, uvec4(p.bin.first)));
    return mix(counters, p.counts.bins + outside, greaterThan(d, uvec4(p.bin.span)));
}
