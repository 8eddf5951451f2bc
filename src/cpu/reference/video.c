#include "cpu/reference/video.h"

#include "base/compiler.h"

/* A row of one channel. Pixel i takes sample (i + phase) >> shift. */
struct row {
    const unsigned char *first;
    size_t step;
    uint32_t phase, shift;
};

static ALWAYS_INLINE void copy_sample(size_t size, struct row row, size_t pixel, uint32_t shift,
                                      unsigned char *to)
{
    const unsigned char *from = row.first + ((pixel + row.phase) >> row.shift) * row.step;
    uint16_t word = 0;
    if (size == 1) {
        *to = *from;
        return;
    }
    memcpy(&word, from, sizeof word);
    word = (uint16_t)(word >> shift);
    memcpy(to, &word, sizeof word);
}

static ALWAYS_INLINE void pack_as(size_t size, const struct row *rows, size_t count, uint32_t shift,
                                  unsigned char *to)
{
    const struct row luma = {rows[0].first, size, 0, 0};
    const struct row cb = rows[1];
    const struct row cr = {rows[2].first, cb.step, cb.phase, cb.shift};
    for (size_t i = 0; i < count; i++, to += 3 * size) {
        copy_sample(size, luma, i, shift, to);
        copy_sample(size, cb, i, shift, to + size);
        copy_sample(size, cr, i, shift, to + 2 * size);
    }
}

void vkhist_pack_pixels(const struct problem *problem, const struct view *view, const vkhist_arrays *inputs,
                        const uint64_t at[DIMENSIONS], size_t count, uint32_t shift, unsigned char *to)
{
    const struct chroma *chroma = &view->chroma;
    const size_t size = problem->stored.size;
    const uint16_t grey = (uint16_t)((max_code_of(problem) / 2 + 1) << problem->colour.params.padding);
    const unsigned char grey_byte = (unsigned char)grey;
    struct row rows[3] = {
        {(const unsigned char *)inputs->samples + offset_in(&view->planes[SAMPLES], at), size, 0, 0}};
    for (size_t i = 0; i < 2; i++) {
        const unsigned char *neutral = size == 1 ? &grey_byte : (const unsigned char *)&grey;
        rows[1 + i] = (struct row){chroma_planes(problem) == 0 ? neutral
                                                               : (const unsigned char *)inputs->chroma[i] +
                                                                     chroma_offset_in(chroma, at),
                                   (size_t)chroma->plane.steps[ACROSS],
                                   (uint32_t)(at[ACROSS] + chroma->phases[ACROSS]) & chroma->shifts[ACROSS],
                                   chroma->shifts[ACROSS]};
    }
    if (!reads_ycbcr(problem)) {
        for (size_t i = 0; i < count; i++)
            copy_sample(sizeof(uint16_t), rows[0], i, shift, to + i * sizeof(uint16_t));
    } else if (size == 1) {
        pack_as(1, rows, count, shift, to);
    } else {
        pack_as(2, rows, count, shift, to);
    }
}
