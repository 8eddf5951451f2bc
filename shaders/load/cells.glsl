// Finds a workgroup's pixels. It reads a part of one cell, and each invocation four pixels at a time.

// The part of the cell that is in the piece.
uint cell_image;
uvec2 cell_corner;
uvec2 cell_size;


struct four_pixels {
    uvec4 x;
    uvec4 y;
    uvec4 absent; // all bits, or none
    colours pixels; // if there are SOURCES
};

uvec2 halves(uint word)
{
    return uvec2(word & 0xffff, word >> 16);
}

// floor(index * length / tiles), with no product past 32 bits.
uvec2 tile_corner(uvec2 index, uvec2 tiles)
{
    return index * uvec2(p.piece.tile_width, p.piece.tile_height) + index * halves(p.piece.remainders) / tiles;
}

// A grid can have more rows than the piece has cells. Those get no pixels.
void enter_cell()
{
    uint index = gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y;
    bool exists = index < p.piece.cells;
    index = exists ? index : 0;
    if ((READING & READ_TILES) == 0) {
        cell_image = index;
        cell = p.piece.first_image + index;
        cell_corner = uvec2(0);
        cell_size = uvec2(p.piece.width, exists ? p.piece.height : 0);
        return;
    }
    uvec2 tiles = halves(p.piece.corner_tile) + 1;
    uvec2 first = halves(p.piece.first_tile);
    uvec2 touched = halves(p.piece.last_tile) + 1 - first;
    uvec2 tile = first + uvec2(index % touched.x, index / touched.x % touched.y);
    cell_image = index / touched.x / touched.y;
    cell = ((p.piece.first_image + cell_image) * tiles.y + tile.y) * tiles.x + tile.x;

    uvec2 origin = uvec2(p.piece.x, p.piece.y);
    uvec2 end = tile_corner(tile + 1, tiles) - origin;
    cell_corner = max(tile_corner(tile, tiles), origin) - origin;
    cell_size = ((READING & READ_MIRRORED) != 0 ? end : min(end, uvec2(p.piece.width, p.piece.height))) - cell_corner;
    cell_size.y = exists ? cell_size.y : 0;
}

// Folds places past `length` back, without repeating the last.
uvec4 mirrored(uvec4 places, uint length)
{
    uint period = max(2 * (length - 1), 1);
    return min(places % period, period - places % period);
}

// From places in the cell to places in the piece.
four_pixels pixels_at(uvec4 x, uvec4 y, uvec4 absent)
{
    four_pixels at;
    at.x = x + cell_corner.x;
    at.y = y + cell_corner.y;
    at.absent = absent;
    // A mirrored region is always one piece.
    uvec2 mirror_size = uvec2(p.piece.width, p.piece.height);
    if ((READING & READ_MIRRORED) != 0 && any(greaterThan(cell_corner + cell_size, mirror_size))) {
        [[dont_flatten]] if (any(greaterThanEqual(uvec2(most_of(at.x), most_of(at.y)), mirror_size))) {
            at.x = mirrored(at.x, mirror_size.x);
            at.y = mirrored(at.y, mirror_size.y);
        }
    }
    return at;
}

uvec4 addresses_in(plane_params plane, uint size, four_pixels at)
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
