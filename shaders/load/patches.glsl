// Reads a cell in patches, for PATCH_INVOCATIONS neighbours each: GPUs store images in small squares. An invocation
// takes its pixels from one column, or in squares of four if it gathers. A strip, also of a buffer, is one patch
// wide, so each invocation stays in its column of pixels and in one tile.

const uint SQUARE = GATHERS ? 2 : 1;
const uint ROUND_PATCHES = gl_WorkGroupSize.x / PATCH_INVOCATIONS;

// The rows of pixels from which a patch's invocations take four each.
uint four_rows;

// This invocation's first pixel in any patch, and in the one that was loaded last.
uvec2 own_place;
uvec2 loaded_place;

// Bayer's pattern is the same in every square, so it is looked up once.
const bool SQUARES_ALIKE = GATHERS && IS_MOSAIC && MOSAIC_WIDTH <= 2 && MOSAIC_HEIGHT <= 2;
uvec4 square_colours;

four_pixels loaded_fours[MAX_PATCH_FOURS];
four_pixels held_fours[MAX_PATCH_FOURS];

uvec4 columns_from(uvec2 first)
{
    return first.x + (GATHERS ? uvec4(0, 1, 0, 1) : uvec4(0));
}

uvec4 rows_from(uvec2 first, uint index)
{
    return first.y + index * four_rows + (GATHERS ? uvec4(0, 0, 1, 1) : uvec4(0, 1, 2, 3) * (four_rows / 4));
}

// Past an edge, the last pixel is read again.
four_places places_from(uvec2 first, uint index)
{
    uvec4 x = columns_from(first);
    uvec4 y = rows_from(first, index);
    bvec4 present = both(lessThan(x, uvec4(cell_size.x)), lessThan(y, uvec4(cell_size.y)));
    return places_at(min(x, cell_size.x - 1), min(y, cell_size.y - 1), present);
}

void load_patch(uint start)
{
    uint index = start + gl_LocalInvocationIndex / PATCH_INVOCATIONS;
    divisor_params across = divisor_params(patches.shape & 0xffff, patches.reciprocal);
    uint row = quotients(uvec4(index), across).x;
    loaded_place = uvec2((index - row * across.value) * invocations_across() * SQUARE, row * four_rows * FOURS) + own_place;
    UP_TO_FOUR(i, FOURS, loaded_fours[i] = load_pixels(places_from(loaded_place, i)))
}

void begin_patches()
{
    uint across = invocations_across();
    uint lane = gl_LocalInvocationIndex % PATCH_INVOCATIONS;
    four_rows = PATCH_INVOCATIONS * LOAD_PIXELS / SQUARE >> findLSB(across);
    own_place = uvec2(lane & across - 1, lane >> findLSB(across)) * SQUARE;
    if (GATHERS)
        begin_squares();
    if (SQUARES_ALIKE)
        square_colours = colours_in_square(texel_columns(cell_corner.xxxx).x, texel_rows(cell_corner.yyyy).x);
    if (TEXELS != NO_TEXELS && WEIGHT_SIZE != 0)
        begin_weights_image();
    if (cell_size.y != 0)
        load_patch(part * ROUND_PATCHES);
}

void take_held_four(uvec2 first, uint index)
{
    four_pixels at = held_fours[0];
    at.present = bvec4(true);
    if (SQUARES_ALIKE)
        at.mosaic = square_colours;
    [[dont_flatten]] if (any(greaterThanEqual(first + uvec2(SQUARE - 1, FOURS * four_rows - 1), cell_size)))
        at.present = places_from(first, index).present;
    if (HAS_PATTERN)
        at.present = in_pattern(columns_from(first) + piece.x, rows_from(first, index) + piece.y, at.present);
    UP_TO_FOUR(i, FOURS - 1, held_fours[i] = held_fours[min(i + 1, MAX_PATCH_FOURS - 1)])
    hand_over(at);
}

void read_patches()
{
    [[dont_unroll]] for (uint start = part * ROUND_PATCHES; start < patches.count && cell_size.y != 0;) {
        UP_TO_FOUR(i, FOURS, held_fours[i] = loaded_fours[i])
        uvec2 first = loaded_place;
        start += part_count * ROUND_PATCHES;
        if (AHEAD)
            load_patch(start);
        if (UNROLLS_ROUND) {
            UP_TO_FOUR(i, FOURS, take_held_four(first, i))
        } else {
            [[dont_unroll]] for (uint i = 0; i < FOURS; i++)
                take_held_four(first, i);
        }
        END_ROUND;
        if (start >= patches.count)
            break;
        if (!AHEAD)
            load_patch(start);
    }
}
