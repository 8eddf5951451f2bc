// The colour that each pixel of a raw mosaic has.

const bool IS_MOSAIC = MOSAIC != 0;
const uint MOSAIC_WIDTH = IS_MOSAIC ? MOSAIC & 0xff : 1;
const uint MOSAIC_HEIGHT = IS_MOSAIC ? MOSAIC >> 8 : 1;

// Of a buffer's piece. An image's places are those of its texels.
uvec2 mosaic_phase = uvec2(0);

// The pattern's row from this pixel on, with 2 bits for each colour.
uint mosaic_row(uint x, uint y)
{
    return head.mosaic[(y + mosaic_phase.y) % MOSAIC_HEIGHT * MAX_MOSAIC + (x + mosaic_phase.x) % MOSAIC_WIDTH];
}

uvec4 mosaic_rows(uvec4 x, uvec4 y)
{
    return uvec4(mosaic_row(x.x, y.x), mosaic_row(x.y, y.y), mosaic_row(x.z, y.z), mosaic_row(x.w, y.w));
}

// Of the pixels so far along their rows. With constants, a compiler finds each of the pattern's colours only once.
uvec4 colours_along(uvec4 rows, uvec4 pixels)
{
    return rows >> 2 * (pixels % MOSAIC_WIDTH) & 3;
}

uvec4 colours_in_square(uint x, uint y)
{
    return colours_along(uvec2(mosaic_row(x, y), mosaic_row(x, y + 1)).xxyy, uvec4(0, 1, 0, 1));
}
