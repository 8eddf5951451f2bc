// Reads a cell in patches, for PATCH_INVOCATIONS neighbours each: GPUs store images in small squares. An invocation
// takes its pixels from one column, or in squares of four if it gathers. A strip, also of a buffer, is one patch
// wide, so each invocation stays in its column of pixels and in one tile.

const uint SQUARE = GATHERS ? 2 : 1;
const uint ROUND_PATCHES = gl_WorkGroupSize.x / PATCH_INVOCATIONS;

uvec2 patch_size;
uvec2 patches;

// This invocation's first pixel in its next patch, and the way to the one after. That saves a division.
uvec2 place;
uvec2 place_step;

four_pixels loaded_fours[MAX_PATCH_FOURS];
four_pixels held_fours[MAX_PATCH_FOURS];

uvec2 corner_of(uint index)
{
    return uvec2(index % patches.x, index / patches.x) * patch_size;
}

// Past an edge, the last pixel is read again.
four_places places_from(uvec2 first, uint index)
{
    uint rows = patch_size.y / FOURS;
    uvec4 x = first.x + (SQUARE == 1 ? uvec4(0) : uvec4(0, 1, 0, 1));
    uvec4 y = first.y + index * rows + (SQUARE == 1 ? uvec4(0, 1, 2, 3) * (rows / 4) : uvec4(0, 0, 1, 1));
    bvec4 present = both(lessThan(x, uvec4(cell_size.x)), lessThan(y, uvec4(cell_size.y)));
    return places_at(min(x, cell_size.x - 1), min(y, cell_size.y - 1), present);
}

void load_fours(bool are_squares)
{
    UP_TO_FOUR(i, FOURS, loaded_fours[i] = load_pixels(places_from(place, i), are_squares))
}

// A gather reads neighbours, and only from the first level.
void load_patch()
{
    if (GATHERS && texels.step == 1 && texels.level == 0)
        load_fours(true);
    else
        load_fours(false);
}

void begin_patches()
{
    uint across = STRIP != 0 && is_strip ? STRIP : PATCH_WIDTH;
    uint lane = gl_LocalInvocationIndex % PATCH_INVOCATIONS;
    patch_size = uvec2(across * SQUARE, PATCH_INVOCATIONS * LOAD_PIXELS * FOURS / (across * SQUARE));
    patches = (cell_size + patch_size - 1) / patch_size;
    place = corner_of(part * ROUND_PATCHES + gl_LocalInvocationIndex / PATCH_INVOCATIONS) +
            uvec2(lane % across, lane / across) * SQUARE;
    place_step = corner_of(part_count * ROUND_PATCHES);
    if (GATHERS)
        begin_squares();
    if (TEXELS != NO_TEXELS && WEIGHT_SIZE != 0)
        begin_weights_image();
    if (cell_size.y != 0)
        load_patch();
}

void take_held_four(uvec2 first, uint index)
{
    four_pixels at = held_fours[0];
    at.present = places_from(first, index).present;
    UP_TO_FOUR(i, FOURS - 1, held_fours[i] = held_fours[min(i + 1, MAX_PATCH_FOURS - 1)])
    hand_over(at);
}

void read_patches()
{
    uint end = patches.x * patches.y;
    [[dont_unroll]] for (uint start = part * ROUND_PATCHES; start < end;) {
        UP_TO_FOUR(i, FOURS, held_fours[i] = loaded_fours[i])
        uvec2 first = place;
        place += place_step;
        if (place.x >= patches.x * patch_size.x)
            place += uvec2(-patches.x, 1) * patch_size;
        start += part_count * ROUND_PATCHES;
        if (AHEAD)
            load_patch();
        if (UNROLLS_ROUND) {
            UP_TO_FOUR(i, FOURS, take_held_four(first, i))
        } else {
            [[dont_unroll]] for (uint i = 0; i < FOURS; i++)
                take_held_four(first, i);
        }
        END_ROUND;
        if (start >= end)
            break;
        if (!AHEAD)
            load_patch();
    }
}
