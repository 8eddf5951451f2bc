#include "commands/picture/missing.h"

#include "common/report.h"

#include <string.h>

void restore_missing(const struct picture *picture, const unsigned char *before)
{
    const struct source *source = &picture->source;
    const size_t size = source_pixel_size(source);
    for (size_t pixel = 0; pixel < piece_pixels(&source->piece); pixel++) {
        if (is_all_missing(picture, pixel))
            memcpy(source->piece.samples + pixel * size, before + pixel * size, size);
    }
}

/* The colour of a missing pixel. Returns false if no pixel can have it. */
static bool find_mark(const struct source *source, double mark[3])
{
    const struct meaning *meaning = &source->meaning;
    const struct palette *palette = &source->palette;
    if (!meaning->has_nodata || !can_hold(palette->colours ? VKHIST_U16 : source->type, meaning->nodata) ||
        (palette->colours && meaning->nodata >= palette->size))
        return false;
    for (size_t i = 0; i < 3; i++)
        mark[i] = palette->colours ? palette->colours[(size_t)meaning->nodata][i] : meaning->nodata;
    return true;
}

/* The nearest value to a mark that a correction can give, in any type of float. */
static double beside(vkhist_type type, double mark)
{
    if (type_is_float(type))
        return mark == 0 ? 0x1p-16 : mark * (1 - 0x1p-10);
    return mark == lowest_integer(type) ? mark + 1 : mark - 1;
}

void reserve_mark(const struct subject *subject)
{
    const struct source *source = &subject->picture.source;
    const size_t size = source_pixel_size(source);
    double mark[3];
    if (!find_mark(source, mark))
        return;
    for (size_t pixel = 0; pixel < piece_pixels(&source->piece); pixel++) {
        unsigned char *samples = source->piece.samples + pixel * size;
        const bool is_missing = is_all_missing(&subject->picture, pixel);
        const bool is_corrected = !is_missing && is_in_region(subject, pixel);
        for (uint32_t i = 0; i < source->meaning.colours && i < COUNT_OF(mark); i++) {
            if (is_missing && !source->meaning.has_validity)
                set_sample(source->type, samples, i, mark[i]);
            else if (is_corrected && sample_value(source->type, samples, i) == mark[i])
                set_sample(source->type, samples, i, beside(source->type, mark[i]));
        }
    }
}
