// Finds the pixels that a workgroup shares with the others in its row of the grid: those of one cell, or of a strip
// of narrow tiles side by side.

const bool MIRRORED = (READING & READ_MIRRORED) != 0;

// The workgroup's place among those that share the pixels, and their number.
uint part;
uint part_count;

// The pixels, as far as they are in the piece.
uint cell_image = 0;
uvec2 cell_corner = uvec2(0);
uvec2 cell_size;

// The tiles that the workgroup takes, of the most that any does; and which of them has this invocation's pixels.
uint strip_tiles = 1;
uint full_strip_tiles = 1;
uint own_tile = 0;

// Four pixels' places in the piece. Those that are absent are in it too, so that they can be loaded.
struct four_places {
    uvec4 x;
    uvec4 y;
    bvec4 present;
};

uvec2 halves(uint word)
{
    return uvec2(word & 0xffff, word >> 16);
}

// In the piece, or 0 if it lies before. It is floor(index * length / tiles), with no product past 32 bits.
uvec2 tile_corner(uvec2 index)
{
    uvec2 origin = uvec2(piece.x, piece.y);
    return max(index * uvec2(piece.tile_width, piece.tile_height) +
               index * halves(piece.remainders) / (halves(piece.corner_tile) + 1), origin) - origin;
}

uint invocations_across()
{
    return STRIP == 0 ? PATCH_WIDTH : 1u << bitfieldExtract(patches.shape, 16, 8);
}

// The inverse of tile_corner, in numbers that count from the strip's first tile and so stay small.
void find_own_tile(uint first, uint tiles)
{
    uint remainder = halves(piece.remainders).x;
    uint clipped = piece.x + cell_corner.x - (first * piece.tile_width + first * remainder / tiles);
    uint reach = (clipped + gl_LocalInvocationIndex % invocations_across() + 1) * tiles - 1 - first * remainder % tiles;
    own_tile = min(reach / (piece.tile_width * tiles + remainder), strip_tiles - 1);
}

void enter_tile(uint index)
{
    full_strip_tiles = STRIP == 0 ? 1 : patches.shape >> 24;
    uvec2 tiles = halves(piece.corner_tile) + 1;
    uvec2 touched = halves(piece.last_tile) + 1 - halves(piece.first_tile);
    uint across = (touched.x + full_strip_tiles - 1) / full_strip_tiles;
    uint skipped = index % across * full_strip_tiles;
    uvec2 first = halves(piece.first_tile) + uvec2(skipped, index / across % touched.y);
    strip_tiles = STRIP == 0 ? 1 : min(full_strip_tiles, touched.x - skipped);
    cell_image = index / across / touched.y;
    cell = ((piece.first_image + cell_image) * tiles.y + first.y) * tiles.x + first.x;

    uvec2 end = tile_corner(first + uvec2(strip_tiles, 1));
    cell_corner = tile_corner(first);
    cell_size = (MIRRORED ? end : min(end, cell_size)) - cell_corner;
    // A frame can have fewer pixels than tiles.
    cell_size.y = cell_size.x == 0 ? 0 : cell_size.y;
    if (STRIP != 0 && strip_tiles > 1)
        find_own_tile(first.x, tiles.x);
}

// From places in the piece to an image's texels.
uvec4 texel_columns(uvec4 x)
{
    return x * texels.step + (piece.x * texels.step + texels.left);
}

uvec4 texel_rows(uvec4 y)
{
    return y * texels.step + (piece.y * texels.step + texels.top);
}

// From the cell's rows to every SPLIT-th of them.
void enter_rows()
{
    uint skipped = gl_WorkGroupID.x % SPLIT;
    cell_size.y = (cell_size.y + SPLIT - 1 - skipped) / SPLIT;
    cell_corner.y += cell_size.y == 0 ? 0 : skipped;
    enter_mosaic_row(TEXELS == NO_TEXELS ? cell_corner.y : texel_rows(cell_corner.yyyy).x);
}

// A grid can have more rows than the piece has cells. Those get no pixels.
void enter_cell()
{
    part = gl_WorkGroupID.x / SPLIT;
    part_count = gl_NumWorkGroups.x / SPLIT;
    cell_size = uvec2(p.width, p.height);
    if (PLAIN)
        return;
    uint index = gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y;
    bool exists = index < piece.rows;
    cell_image = exists ? index : 0;
    cell = piece.first_image + cell_image;
    if ((READING & READ_TILES) != 0)
        enter_tile(cell_image);
    cell_size.y = exists ? cell_size.y : 0;
    if (ROWS_APART)
        enter_rows();
}

// Folds places past `length` back, without repeating the last. A mirrored region is always one piece.
uvec4 mirrored(uvec4 places, uint length)
{
    [[dont_flatten]] if (most_of(places) >= length) {
        uint period = max(2 * (length - 1), 1);
        places = min(places % period, period - places % period);
    }
    return places;
}

// From places in the cell.
four_places places_at(uvec4 x, uvec4 y, bvec4 present)
{
    four_places at = four_places(x + cell_corner.x, y * (ROWS_APART ? SPLIT : 1) + cell_corner.y, present);
    if (MIRRORED)
        at = four_places(mirrored(at.x, p.width), mirrored(at.y, p.height), present);
    return at;
}
