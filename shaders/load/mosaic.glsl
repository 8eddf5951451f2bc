// The colour that each pixel of a raw mosaic has.

const bool IS_MOSAIC = MOSAIC != 0;
const uint MOSAIC_WIDTH = IS_MOSAIC ? MOSAIC & 0xff : 1;
const uint MOSAIC_HEIGHT = IS_MOSAIC ? MOSAIC >> 8 : 1;

// Of a buffer's piece. An image's places are those of its texels.
uvec2 mosaic_phase = uvec2(0);

// With ROWS_APART, the workgroup's row of the pattern, twice over. It tells which of own_colours each pixel has.
uint own_row;

uint row_in_table(uint x, uint y)
{
    return head.mosaic[(y + mosaic_phase.y) % MOSAIC_HEIGHT * MAX_MOSAIC + (x + mosaic_phase.x) % MOSAIC_WIDTH];
}

void enter_mosaic_row(uint y)
{
    uint row = row_in_table(0, y);
    own_colours = uvec2(row & 3);
    own_row = 0;
    [[unroll]] for (uint x = 1; x < MOSAIC_WIDTH; x++) {
        if ((row >> 2 * x & 3) != own_colours.x) {
            own_colours.y = row >> 2 * x & 3;
            own_row |= 1u << 2 * x;
        }
    }
    own_row |= own_row << 2 * MOSAIC_WIDTH;
}

// The pattern's row from this pixel on, with 2 bits for each colour.
uint mosaic_row(uint x, uint y)
{
    if (ROWS_APART)
        return own_row >> 2 * (x % MOSAIC_WIDTH);
    return row_in_table(x, y);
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
