#include "cpu/clahe.h"

#include "cpu/reference/clahe.h"

void vkhist_corner_write(const struct problem *problem, const uint16_t *luts, size_t corner,
                         struct corner_entry *entries)
{
    const size_t columns = problem->tiles[ACROSS];
    const size_t x = corner % (columns + 1);
    const size_t y = corner / (columns + 1);
    const size_t left = (x - (x != 0)) * problem->bins;
    const size_t right = (x - (x == columns)) * problem->bins;
    const uint16_t *above = luts + (y - (y != 0)) * columns * problem->bins;
    const uint16_t *below = luts + (y - (y == problem->tiles[DOWN])) * columns * problem->bins;
    for (size_t i = 0; i < problem->bins; i++)
        entries[i] = (struct corner_entry){above[left + i] | (uint32_t)above[right + i] << 16,
                                           below[left + i] | (uint32_t)below[right + i] << 16};
}

/* The corner between two neighbours. */
static size_t corner_of(struct neighbours around)
{
    return around.tiles[0] == 0 ? around.tiles[1] : around.tiles[0] + 1;
}

void vkhist_columns_find(const struct problem *problem, const struct apply_params *apply, uint32_t first,
                         size_t count, struct columns *columns)
{
    columns->count = count;
    EACH_PADDED (count) {
        const struct neighbours across = vkhist_tiles_around(first + (uint32_t)min_u64(i, count - 1),
                                                             apply->tiles_across, problem->tiles[ACROSS]);
        columns->corners[i] = (uint32_t)corner_of(across) * problem->bins;
        columns->shares[i] = across.share;
    }
}

static inline float across(uint32_t pair, float share)
{
    return between((float)(int32_t)(pair & UINT16_MAX), (float)(int32_t)(pair >> 16), share);
}

/* The look-ups go one by one, and then the arithmetic by vectors. */
static void blend(const struct corner_entry *row, float share, const struct columns *columns,
                  const uint16_t *entries, float *restrict levels)
{
    const uint32_t *corners = columns->corners;
    struct corner_entry found[BLOCK_PIXELS];
    for (size_t i = 0; i < padded(columns->count); i += 4) {
        found[i] = row[corners[i] + entries[i]];
        found[i + 1] = row[corners[i + 1] + entries[i + 1]];
        found[i + 2] = row[corners[i + 2] + entries[i + 2]];
        found[i + 3] = row[corners[i + 3] + entries[i + 3]];
    }
    EACH_PADDED (columns->count)
        /* NOLINTNEXTLINE(clang-analyzer-core.*): it cannot see that the loop before wrote as many */
        levels[i] = between(across(found[i].above, columns->shares[i]),
                            across(found[i].below, columns->shares[i]), share);
}

void vkhist_blend_levels(const struct problem *problem, const struct apply_params *apply,
                         const struct corner_entry *corners, const struct columns *columns, uint32_t y,
                         const uint16_t *values, uint16_t *levels)
{
    const size_t count = columns->count;
    const struct neighbours down = vkhist_tiles_around(y, apply->tiles_down, problem->tiles[DOWN]);
    const struct corner_entry *row = corners + corner_of(down) * (problem->tiles[ACROSS] + 1) * problem->bins;
    float blended[BLOCK_PIXELS];
    if (interpolates(problem)) {
        const uint32_t max_code = max_code_of(problem);
        uint16_t entries[BLOCK_PIXELS] = {0};
        float shares[BLOCK_PIXELS];
        float next[BLOCK_PIXELS];
        EACH_PADDED (count) {
            const uint32_t position = values[i] * (BYTE_CODES - 1U);
            entries[i] = (uint16_t)min_u32(position / max_code, BYTE_CODES - 2);
            shares[i] = (float)(position - entries[i] * max_code) * problem->colour.params.units[0];
        }
        blend(row, down.share, columns, entries, blended);
        blend(row + 1, down.share, columns, entries, next);
        EACH_PADDED (count)
            blended[i] = between(blended[i], next[i], shares[i]) * apply->level_scale;
    } else {
        blend(row, down.share, columns, values, blended);
    }
    /* As rintf: with 2^23 added, the nearest whole number is in the low bits. */
    EACH_PADDED (count)
        levels[i] = (uint16_t)bits_of(blended[i] + 0x1p23F);
}
