// Load, by pixels: for any layout, at the price of narrow loads. A workgroup reads a part of one cell, and
// each invocation a quad of pixels at a time.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Samples {
    uint sample_words[];
};
layout(binding = BINDING_MASK, std430) restrict readonly buffer Mask {
    uint mask_words[];
};
layout(binding = BINDING_WEIGHTS, std430) restrict readonly buffer Weights {
    uint weight_words[];
};

// The part of the cell that is in the piece.
uint cell_image;
uvec2 cell_corner;
uint cell_width;
uint cell_pixels;

struct quad {
    uvec4 x;
    uvec4 y;
    bvec4 present;
};

// floor(index * length / tiles), with no product past 32 bits.
uvec2 tile_corner(uvec2 index)
{
    uvec2 size = uvec2(head.width, head.height);
    uvec2 tiles = uvec2(head.columns, head.rows);
    return index * (size / tiles) + index * (size % tiles) / tiles;
}

// A grid can have more rows than the piece has cells. Those get no pixels.
void enter_cell()
{
    uint index = gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y;
    bool exists = index < p.piece.cells;
    index = exists ? index : 0;
    uvec2 tile = uvec2(p.piece.first_column + index % p.piece.columns,
                       p.piece.first_row + index / p.piece.columns % p.piece.rows);
    cell_image = index / p.piece.columns / p.piece.rows;
    cell = ((p.piece.first_image + cell_image) * head.rows + tile.y) * head.columns + tile.x;

    uvec2 origin = uvec2(p.piece.x, p.piece.y);
    cell_corner = max(tile_corner(tile), origin) - origin;
    uvec2 size = min(tile_corner(tile + 1) - origin, uvec2(p.piece.width, p.piece.height)) - cell_corner;
    cell_width = size.x;
    cell_pixels = exists ? size.x * size.y : 0;
}

uvec4 addresses_in(plane_params plane, uint size, quad at)
{
    return plane.start + cell_image * plane.image_pitch + at.y * plane.pitch + at.x * size;
}

// `size` bytes at each of four addresses. A macro, since GLSL cannot pass a buffer.
#define READ_FOUR(to, words, addresses, size)                                                                \
    {                                                                                                        \
        uvec4 first = (addresses) / 4;                                                                       \
        uvec4 skipped = (addresses) % 4 * 8;                                                                 \
        to = uvec4(words[first.x], words[first.y], words[first.z], words[first.w]) >> skipped;               \
        if ((size) > 1 && most_of(skipped) + 8 * (size) > 32) {                                              \
            uvec4 last = ((addresses) + (size) - 1) / 4;                                                     \
            uvec4 rest = uvec4(words[last.x], words[last.y], words[last.z], words[last.w]);                  \
            to |= rest << 1 << 31 - skipped;                                                                 \
        }                                                                                                    \
        to &= 0xffffffffu >> (32 - 8 * (size));                                                              \
    }

// Block `block` of the cell is a quad for each invocation. Past the end, the last pixel is read again.
quad quad_in(uint block)
{
    uvec4 pixels = (QUAD * block + uvec4(0, 1, 2, 3)) * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    quad at = quad(min(pixels, cell_pixels - 1), uvec4(0), lessThan(pixels, uvec4(cell_pixels)));
    if (cell_width != cell_pixels) {
        at.y = at.x / cell_width;
        at.x -= at.y * cell_width;
    }
    at.x += cell_corner.x;
    at.y += cell_corner.y;
    if (head.masked != 0) {
        uvec4 addresses = addresses_in(p.piece.mask, 1, at);
        uvec4 mask;
        READ_FOUR(mask, mask_words, addresses, 1);
        at.present = both(at.present, notEqual(mask, uvec4(0)));
    }
    return at;
}

uint block_count()
{
    return (cell_pixels + QUAD * gl_WorkGroupSize.x - 1) / (QUAD * gl_WorkGroupSize.x);
}

four samples_at(quad at, uint axis)
{
    uvec4 addresses = addresses_in(p.piece.samples, head.pixel_size, at) + head.offsets[axis];
    four raw = four(uvec4(0), uvec4(0));
    if (IS_DOUBLE) {
        READ_FOUR(raw.low, sample_words, addresses, 4);
        addresses += 4;
    }
    READ_FOUR(raw.high, sample_words, addresses, IS_DOUBLE ? 4 : SAMPLE_SIZE);
    return raw;
}

uvec4 weights_at(quad at)
{
    uvec4 addresses = addresses_in(p.piece.weights, WEIGHT_SIZE, at);
    uvec4 weights;
    READ_FOUR(weights, weight_words, addresses, WEIGHT_SIZE == 0 ? 4 : WEIGHT_SIZE);
    return weights;
}
