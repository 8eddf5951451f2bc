#include "cpu/reference/layout.h"

#include "cpu/reference/window.h"

#include <string.h>

void vkhist_interleave(const struct problem *problem, const struct view *view, const unsigned char *from,
                       size_t count, unsigned char *to)
{
    const size_t size = input_type(problem).size;
    for (size_t i = 0; i < problem->channels; i++)
        vkhist_copy_samples(size, from + i * view->plane_pitch, size, count, to + i * size,
                            input_size(problem));
}

void vkhist_deinterleave(const struct problem *problem, const struct view *view, const unsigned char *from,
                         size_t count, unsigned char *to)
{
    const size_t size = input_type(problem).size;
    for (size_t i = 0; i < problem->channels; i++)
        vkhist_copy_samples(size, from + i * size, input_size(problem), count, to + i * view->plane_pitch,
                            size);
}

/* The samples side by side with alpha last, and not yet through a window. They are written to `spare` unless
 * they lie so. */
static const unsigned char *unpack(const struct problem *problem, const struct view *view,
                                   const unsigned char *from, size_t count, unsigned char *spare)
{
    const size_t size = input_type(problem).size;
    if (problem->layout == VKHIST_PLANAR)
        vkhist_interleave(problem, view, from, count, spare);
    if (problem->layout == VKHIST_ALPHA_FIRST) {
        memcpy(spare, from + size, (4 * count - 1) * size);
        vkhist_copy_samples(size, from, 4 * size, count, spare + 3 * size, 4 * size);
    }
    for (size_t i = 0; problem->layout == VKHIST_RGB10_A2 && i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, from + i * sizeof word, sizeof word);
        const uint16_t codes[4] = {word & 0x3ff, word >> 10 & 0x3ff, word >> 20 & 0x3ff,
                                   (uint16_t)(word >> 30)};
        memcpy(spare + i * sizeof codes, codes, sizeof codes);
    }
    return problem->layout == VKHIST_INTERLEAVED ? from : spare;
}

static void pack(const struct problem *problem, const struct view *view, const unsigned char *from,
                 size_t count, unsigned char *to)
{
    const size_t size = input_type(problem).size;
    if (problem->layout == VKHIST_INTERLEAVED)
        memcpy(to, from, count * input_size(problem));
    if (problem->layout == VKHIST_PLANAR)
        vkhist_deinterleave(problem, view, from, count, to);
    if (problem->layout == VKHIST_ALPHA_FIRST) {
        memcpy(to + size, from, (4 * count - 1) * size);
        vkhist_copy_samples(size, from + 3 * size, 4 * size, count, to, 4 * size);
    }
    for (size_t i = 0; problem->layout == VKHIST_RGB10_A2 && i < count; i++) {
        uint16_t codes[4];
        memcpy(codes, from + i * sizeof codes, sizeof codes);
        const uint32_t word =
            codes[0] | (uint32_t)codes[1] << 10 | (uint32_t)codes[2] << 20 | (uint32_t)codes[3] << 30;
        memcpy(to + i * sizeof word, &word, sizeof word);
    }
}

void vkhist_make_plain(const struct problem *problem, const struct view *view, const unsigned char *from,
                       size_t count, unsigned char *plain, unsigned char *present)
{
    unsigned char spare[CONVERTED_BLOCK_SIZE];
    if (has_window(problem))
        vkhist_window_codes(problem, unpack(problem, view, from, count, spare), count, plain, present);
    else if (unpack(problem, view, from, count, plain) == from)
        memcpy(plain, from, count * pixel_size(problem));
}

void vkhist_store_plain(const struct problem *problem, const struct view *view, const unsigned char *plain,
                        const unsigned char *from, size_t count, unsigned char *to)
{
    unsigned char samples[CONVERTED_BLOCK_SIZE];
    if (has_window(problem)) {
        if (unpack(problem, view, from, count, samples) == from)
            memcpy(samples, from, count * input_size(problem));
        vkhist_window_samples(problem, plain, count, samples);
    }
    pack(problem, view, has_window(problem) ? samples : plain, count, to);
}
