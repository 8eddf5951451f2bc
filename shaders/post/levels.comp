#version 450
// Levels: a straight line from the shadows' percentile to the highlights'.
// Reads the cumulative counts. Writes the LUTs.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"

uint lut_entry(uint image, uint code, uint max_code)
{
    uint first = cdf_of(image);
    uint total = total_in(first);
    uint black = bin_of_rank(first, u64_product(total, p.correction.shadows).y + 1);
    uint white = bin_of_rank(first, total - u64_product(total, p.correction.highlights).y);
    if (white <= black)
        return code;
    return ((clamp(code, black, white) - black) * max_code + (white - black) / 2) / (white - black);
}
