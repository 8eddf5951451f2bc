#include "cpu/clahe.h"

#include "cpu/reference/clahe.h"

void vkhist_columns_find(const struct problem *problem, const struct apply_params *apply, uint32_t first,
                         size_t count, struct columns *columns)
{
    columns->count = count;
    EACH_PADDED (count) {
        const struct neighbours across = vkhist_tiles_around(first + (uint32_t)min_u64(i, count - 1),
                                                             apply->tiles_across, problem->tiles[ACROSS]);
        columns->luts[0][i] = (uint32_t)across.tiles[0] * problem->bins;
        columns->luts[1][i] = (uint32_t)across.tiles[1] * problem->bins;
        columns->shares[i] = across.share;
    }
}

/* The look-ups go one by one, and then the arithmetic by vectors. */
static void blend(const uint16_t *above, const uint16_t *below, float share, const struct columns *columns,
                  const uint16_t *entries, float *restrict levels)
{
    const size_t count = columns->count;
    uint16_t corners[4][BLOCK_PIXELS];
    EACH_PADDED (count) {
        const size_t left = (size_t)columns->luts[0][i] + entries[i];
        const size_t right = (size_t)columns->luts[1][i] + entries[i];
        corners[0][i] = above[left];
        corners[1][i] = above[right];
        corners[2][i] = below[left];
        corners[3][i] = below[right];
    }
    EACH_PADDED (count)
        levels[i] = between(between(corners[0][i], corners[1][i], columns->shares[i]),
                            between(corners[2][i], corners[3][i], columns->shares[i]), share);
}

void vkhist_blend_levels(const struct problem *problem, const struct apply_params *apply,
                         const uint16_t *luts, const struct columns *columns, uint32_t y,
                         const uint16_t *values, uint16_t *levels)
{
    const size_t count = columns->count;
    const size_t row_size = (size_t)problem->tiles[ACROSS] * problem->bins;
    const struct neighbours down = vkhist_tiles_around(y, apply->tiles_down, problem->tiles[DOWN]);
    const uint16_t *above = luts + down.tiles[0] * row_size;
    const uint16_t *below = luts + down.tiles[1] * row_size;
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
        blend(above, below, down.share, columns, entries, blended);
        blend(above + 1, below + 1, down.share, columns, entries, next);
        EACH_PADDED (count)
            blended[i] = between(blended[i], next[i], shares[i]) * apply->level_scale;
    } else {
        blend(above, below, down.share, columns, values, blended);
    }
    /* As rintf: with 2^23 added, the nearest whole number is in the low bits. */
    EACH_PADDED (count)
        levels[i] = (uint16_t)bits_of(blended[i] + 0x1p23F);
}
