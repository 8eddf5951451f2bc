// Where a pixel's components lie in a buffer. A kernel numbers them with alpha last.

const bool IS_PACKED = (READING & READ_PACKED) != 0;
const bool ALPHA_FIRST = (READING & READ_ALPHA_FIRST) != 0;

// Those that lie with the first.
const uint OWN_COMPONENTS = CHROMA != 0 ? 1 : COMPONENTS;
const uint PIXEL_SIZE = IS_PACKED ? WORD_SIZE : OWN_COMPONENTS * STORED_SIZE;

uint first_bit_of(uint component)
{
    return IS_PACKED ? PACKED_COLOUR_BITS * component : 8 * STORED_SIZE * (ALPHA_FIRST ? (component + 1) % 4 : component);
}

int bits_in(uint component)
{
    return int(!IS_PACKED ? 8 * STORED_SIZE : component < 3 ? PACKED_COLOUR_BITS : PACKED_ALPHA_BITS);
}
