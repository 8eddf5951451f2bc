// Bin: from a sample's value to its counter, which is a bin, below or above.

uint along_line(uint d)
{
    uint low, low_over, high, high_over, carry_a, carry_b, carry_c;
    umulExtended(d, p.bin.slope.low, low_over, low);
    umulExtended(d, p.bin.slope.high, high_over, high);
    uaddCarry(low, p.bin.offset.low, carry_a);
    high = uaddCarry(high, p.bin.offset.high, carry_b);
    uaddCarry(high, low_over + carry_a, carry_c);
    return d * p.bin.slope.whole + p.bin.offset.whole + high_over + carry_b + carry_c;
}

uint counter_of(uint value, bool shifted)
{
    uint d = value - p.bin.first;
    uint inside = shifted ? d >> p.bin.shift : along_line(d);
    uint outside = p.counts.bins + (value < p.bin.first ? COUNTER_BELOW : COUNTER_ABOVE);
    return d <= p.bin.span ? inside : outside;
}
