#version 450
// Levels: a straight line from the shadows' percentile to the highlights'.
// Reads the cumulative counts, which it pools for R, G and B. Writes the LUTs.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"

uint lut_entry(uint image, uint code, uint max_code)
{
    uint first = cdf_of(image);
    uvec2 total = total_in(first);
    uint black = bin_past(first, p.correction.shadows);
    uint white = bin_of_rank(first, u64_difference(total, share_of(total, p.correction.highlights)));
    if (white <= black)
        return code;
    return ((clamp(code, black, white) - black) * max_code + (white - black) / 2) / (white - black);
}

void main()
{
    write_luts();
}
