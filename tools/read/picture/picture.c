#include "read/picture/picture.h"

#include "common/report.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool picture_prepare(struct source *source, size_t size)
{
    source->is_picture = true;
    source->state = calloc(1, size);
    return source->state ? input_spool(&source->input, FOR_PAGES)
                         : FAILED("%s: out of memory", source->input.name);
}

bool check_pixel_limit(const struct source *source, struct page_shape shape)
{
    return (uint64_t)shape.width * shape.height <= MAX_PIXELS ||
           FAILED("%s: %" PRIu32 "x%" PRIu32 " is past the limit of %" PRIu64 " pixels", source->input.name,
                  shape.width, shape.height, MAX_PIXELS);
}

bool picture_begin(struct source *source, struct page_shape shape, uint64_t channels)
{
    const bool transposed = is_transposed(source, shape.orientation);
    source->width = transposed ? shape.height : shape.width;
    source->height = transposed ? shape.width : shape.height;
    if (!check_pixel_limit(source, shape) || !source_set_channels(source, channels))
        return false;
    name_channels(source, source->meaning.colours == 3   ? "R G B"
                          : source->meaning.colours == 1 ? "grey"
                                                         : "");
    if (source->meaning.alpha)
        snprintf(source->names[source->meaning.alpha], MAX_NAME_SIZE, "A");
    return true;
}

bool page_differs(const struct source *source, uint64_t index, const char *in_what)
{
    return FAILED("%s: page %" PRIu64 " differs from the first in %s; save each in a file of its own",
                  source->input.name, index + 1, in_what);
}

bool check_page(const struct source *source, uint64_t index, struct page_shape shape, bool is_like_first)
{
    const bool transposed = is_transposed(source, shape.orientation);
    const bool fits = source->width == (transposed ? shape.height : shape.width) &&
                      source->height == (transposed ? shape.width : shape.height);
    return (fits && is_like_first) || page_differs(source, index, fits ? "type" : "size");
}

bool picture_damaged(const struct source *source, const char *cause)
{
    char page[48] = "";
    if (source->page_at_hand != 0)
        snprintf(page, sizeof page, ", on page %" PRIu64, source->page_at_hand + 1);
    return input_is_intact(&source->input) && is_not_dicom(&source->input) &&
           FAILED("%s: damaged or unsupported %s%s: %s", source->input.name,
                  signature_name(source->reader->signature), page, cause);
}

bool palette_allocate(struct source *source, uint32_t size)
{
    free(source->palette.colours);
    source->palette =
        (struct palette){.colours = calloc(size + 1, sizeof *source->palette.colours), .size = size};
    return source->palette.colours || FAILED("%s: out of memory", source->input.name);
}

/* The colours of labels are only there to tell them apart. A palette that is all black says nothing either.
 */
void palette_finish(struct source *source)
{
    if (!source->as.is_mask)
        return;
    const struct palette *palette = &source->palette;
    bool is_grey = true;
    bool is_black = true;
    for (uint32_t i = 0; i < palette->size; i++) {
        const uint8_t *colour = palette->colours[i];
        is_grey = is_grey && colour[0] == colour[1] && colour[1] == colour[2];
        is_black = is_black && colour[0] == 0;
    }
    for (uint32_t i = 0; (!is_grey || is_black) && i < palette->size; i++)
        memset(palette->colours[i], i != 0, sizeof *palette->colours);
}

bool keep_icc_profile(struct source *source, const void *profile, size_t size)
{
    source->look.profile = malloc(size + 1);
    if (!source->look.profile)
        return FAILED("%s: out of memory", source->input.name);
    memcpy(source->look.profile, profile, size);
    source->look.profile_size = size;
    return true;
}

void keep_resolution(struct source *source, double across, double down, double unit, unsigned orientation)
{
    /* With no unit only their ratio matters, and that needs some digits. */
    const double scale = unit != 0 ? 1 / unit : across == floor(across) && down == floor(down) ? 1 : 1000;
    across = round(across * scale);
    down = round(down * scale);
    if (!(across >= 1 && down >= 1 && across <= INT32_MAX && down <= INT32_MAX))
        return;
    const bool transposed = is_transposed(source, orientation);
    source->look.resolution[transposed] = (uint32_t)across;
    source->look.resolution[!transposed] = (uint32_t)down;
    source->look.is_in_metres = unit != 0;
}

bool make_room(const struct source *source, void **array, size_t index, size_t element_size)
{
    if (index >= MAX_PAGES)
        return FAILED("%s: is past the limit of %d pages", source->input.name, MAX_PAGES);
    if (index & (index - 1))
        return true;
    void *larger = realloc(*array, (index ? 2 * index : 1) * element_size);
    *array = larger ? larger : *array;
    return larger || FAILED("%s: out of memory", source->input.name);
}

enum signature next_picture(const struct source *source, uint64_t *offset)
{
    const struct input *input = &source->input;
    if (!input_seek(input, *offset))
        return NO_SIGNATURE;
    for (int byte = getc(input->file); byte == 0 || isspace(byte); byte = getc(input->file))
        ++*offset;
    unsigned char start[4];
    const size_t got = input_read_at(input, *offset, start, sizeof start);
    /* One that is cut short within its signature. */
    if (got != 0 && got < sizeof start && input_starts_with(input, (const char *)start, got))
        return source->reader->signature;
    return signature_of(start, got);
}

bool check_next_picture(const struct source *source, enum signature next)
{
    return !next ||
           FAILED(
               "%s: is %s, with another file of %s after it; only PNGs alone or JPEGs alone can follow one "
               "another",
               source->input.name, signature_name(source->reader->signature), signature_name(next));
}
