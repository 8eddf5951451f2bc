// The colour that each pixel of a raw mosaic has. Four pixels' colours take 2 bits each of one word.

const bool IS_MOSAIC = MOSAIC != 0;
const uint MOSAIC_WIDTH = IS_MOSAIC ? MOSAIC & 0xff : 1;
const uint MOSAIC_HEIGHT = IS_MOSAIC ? MOSAIC >> 8 : 1;

// Of a buffer's piece. An image's places are those of its texels.
uvec2 mosaic_phase = uvec2(0);

// For four pixels side by side.
uint mosaic_from(uint x, uint y)
{
    return head.mosaic[(y + mosaic_phase.y) % MOSAIC_HEIGHT * MAX_MOSAIC + (x + mosaic_phase.x) % MOSAIC_WIDTH];
}

uint mosaic_of_square(uint x, uint y)
{
    return bitfieldInsert(mosaic_from(x, y), mosaic_from(x, y + 1), 4, 4);
}

uint mosaic_at(uvec4 x, uvec4 y)
{
    uint word = 0;
    UP_TO_FOUR(i, 4, word = bitfieldInsert(word, mosaic_from(x[i], y[i]), int(2 * i), 2))
    return word;
}

uvec4 mosaic_colours(uint word)
{
    return uvec4(word) >> uvec4(0, 2, 4, 6) & 3;
}
