// The f64 at a word of the results, cut to an f32 of at most 2^most_stops. What is not finite gives 0.
float narrowed(uint at, int most_stops)
{
    uvec2 bits = read_u64(at);
    int stops = int(bits.y >> 20 & 0x7ff) - 1023;
    if (stops < -126 || stops == 1024)
        return 0;
    return uintBitsToFloat(bits.y & 0x80000000u | min(stops, most_stops) + 127 << 23 | (bits.y & 0xfffff) << 3 | bits.x >> 29);
}
