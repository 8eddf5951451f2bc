#include "read/per_pixel.h"

#include "common/paths.h"
#include "common/report.h"
#include "read/marks.h"
#include "read/read.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_flat(uint64_t width, uint64_t height, uint64_t images)
{
    return height * images == 1 || width == 1;
}

bool shapes_match(const struct per_pixel *per_pixel, const struct source *source)
{
    const bool same_image = per_pixel->width == source->width && per_pixel->height == source->height;
    const bool either_is_flat = is_flat(per_pixel->width, per_pixel->height, per_pixel->images) ||
                                is_flat(source->width, source->height, source->images);
    if (!per_pixel->name ||
        (is_repeated(per_pixel, source) ? same_image && per_pixel->images == 1
                                        : same_image || (either_is_flat && !per_pixel->is_cropped)))
        return true;
    return FAILED("%s: has %" PRIu64 " values in rows of %" PRIu64 ", but %s has %" PRIu64
                  " pixels in rows of %" PRIu64,
                  per_pixel->name, per_pixel->width * per_pixel->height * per_pixel->images, per_pixel->width,
                  source->input.name, source->width * source->height * source->images, source->width);
}

/* Gives a piece that is whole the shape of the input, and then cuts the window out of it. */
static void reshape_and_crop(struct source *file, const struct source *source)
{
    const vkhist_rect window = source->window;
    const size_t size = source_pixel_size(file);
    struct piece *piece = &file->piece;
    for (uint64_t row = 0; row < source->images * window.height; row++) {
        const uint64_t from =
            (row / window.height * source->height + window.y + row % window.height) * source->width +
            window.x;
        memmove(piece->samples + row * window.width * size, piece->samples + from * size,
                (size_t)window.width * size);
        if (piece->validity)
            memmove(piece->validity + row * window.width, piece->validity + from, (size_t)window.width);
    }
    *piece =
        (struct piece){piece->samples, piece->validity, window.width, window.height, 0, source->images, 0};
}

static bool read_window(struct per_pixel *per_pixel, struct source *file, const struct source *source)
{
    *per_pixel = (struct per_pixel){
        .name = file->input.name, .width = file->width, .height = file->height, .images = file->images};
    if (!shapes_match(per_pixel, source))
        return false;
    per_pixel->is_cropped = source_is_cropped(source);
    const bool same_image = file->width == source->width && file->height == source->height;
    if ((same_image && !source_crop(file, source->window)) || !source_read_all(file))
        return false;
    if (per_pixel->is_cropped && !same_image) {
        reshape_and_crop(file, source);
        per_pixel->width = source->width;
        per_pixel->height = source->height;
        per_pixel->images = source->images;
    }
    return true;
}

/* How much of one channel says "marked": 1 for any value but black, and in a lossy file, its share of white.
 */
static double strength_of(const struct source *file, uint32_t channel, double value, double white)
{
    value = file->meaning.zero_is_white && channel == 0 ? white - value : value;
    return file->meaning.is_lossy ? value / white : value != 0;
}

/* Editors save a black and white mask as RGB or RGBA too. An alpha channel that hides something may be meant
 * as the mask, or not. `flat` comes with the marks of the missing pixels. */
static bool flatten_mask(const struct source *file, uint8_t *flat)
{
    const double white = source_highest(file);
    const struct piece *piece = &file->piece;
    double values[VALUES_AT_ONCE];
    double strengths[VALUES_AT_ONCE] = {0};
    for (size_t first = 0, count = 0; first < piece_pixels(piece); first += count) {
        for (uint32_t channel = 0; channel < file->channels; channel++) {
            const bool is_alpha = file->is_picture && channel != 0 && channel == file->meaning.alpha;
            count = piece_values(file, channel, first, values);
            for (size_t i = 0, pixel = first; i < count; i++, pixel++) {
                const double own = strength_of(file, channel, values[i], white);
                strengths[i] = channel == 0 ? own : strengths[i];
                if (flat[pixel] == MISSING_IN_SOME)
                    continue;
                if (isnan(values[i]))
                    return FAILED("--mask: %s: value %zu is NaN", file->input.name, pixel);
                if (strengths[i] - own > 0.5 || (own - strengths[i] > 0.5 && !is_alpha))
                    return FAILED("--mask: %s: is ambiguous: at pixel %" PRIu64 ",%" PRIu64
                                  " only some channels are 0; save it as grey",
                                  file->input.name, file->window.x + pixel % piece->width,
                                  file->window.y + pixel / piece->width);
            }
        }
        for (size_t i = 0; i < count; i++)
            flat[first + i] = flat[first + i] != MISSING_IN_SOME && strengths[i] > 0.5;
    }
    return true;
}

/* The marks of the missing pixels, or zeros. */
static uint8_t *find_missing(const struct source *file)
{
    uint8_t *marks = calloc(piece_pixels(&file->piece) + 1, 1);
    for (uint32_t channel = 0; marks && may_be_missing(file) && channel < file->channels; channel++)
        mark_missing(file, channel, marks);
    if (!marks)
        report("%s: out of memory", file->input.name);
    return marks;
}

static void take_samples(struct per_pixel *per_pixel, struct source *file)
{
    per_pixel->values = file->piece.samples;
    per_pixel->type = file->type;
    file->piece.samples = NULL;
}

bool mask_open(struct per_pixel *mask, const struct options *options, const struct source *source)
{
    const struct read_as as = {.has_type = is_named_raw(options->mask),
                               .needs_shape = true,
                               .is_mask = true,
                               .encoding = options->input_as.encoding,
                               .type_flag = "the extension .raw, with a byte for each pixel,",
                               .column_flag = "a file of one column"};
    struct source file;
    bool read = source_open(&file, options->mask, &as) && read_window(mask, &file, source);
    if (read && file.type == VKHIST_U8 && file.channels == 1 && !file.meaning.is_lossy &&
        !file.meaning.zero_is_white && !may_be_missing(&file)) {
        take_samples(mask, &file);
    } else if (read) {
        mask->values = find_missing(&file);
        read = mask->values && flatten_mask(&file, mask->values);
    }
    source_close(&file);
    return read;
}

/* A weight that is missing is 0. */
static bool clear_missing(const struct source *file)
{
    uint8_t *marks = find_missing(file);
    for (size_t i = 0; marks && i < piece_pixels(&file->piece); i++) {
        if (marks[i] & MISSING_IN_SOME)
            set_sample(file->type, file->piece.samples, i, 0);
    }
    const bool cleared = marks;
    free(marks);
    return cleared;
}

/* A GPU sums u32 and f32, so those are taken where they hold every weight. */
static bool take_weights(struct per_pixel *weights, struct source *file)
{
    bool fits_u32 = true;
    bool fits_f32 = true;
    const size_t pixels = piece_pixels(&file->piece);
    for (size_t i = 0; types[file->type].kind != UNSIGNED && i < pixels; i++) {
        const double value = sample_value(file->type, file->piece.samples, i);
        fits_u32 = fits_u32 && value >= 0 && value <= UINT32_MAX && value == floor(value);
        fits_f32 = fits_f32 && (!isfinite(value) || (fabs(value) <= FLT_MAX && (float)value == value));
        weights->has_negative = weights->has_negative || value < 0;
    }
    weights->type = file->type == VKHIST_F32 || types[file->type].kind == UNSIGNED ? file->type
                    : fits_u32                                                     ? VKHIST_U32
                    : fits_f32                                                     ? VKHIST_F32
                                                                                   : VKHIST_F64;
    if (weights->type == file->type) {
        take_samples(weights, file);
        return true;
    }
    weights->values = calloc(pixels + 1, vkhist_type_size(weights->type));
    for (size_t i = 0; weights->values && i < pixels; i++)
        set_sample(weights->type, weights->values, i, sample_value(file->type, file->piece.samples, i));
    return weights->values || FAILED("--weights: out of memory");
}

bool weights_open(struct per_pixel *weights, const struct options *options, const struct source *source)
{
    struct read_as as = options->weights_as;
    as.needs_shape = true;
    struct source file;
    const bool read = source_open(&file, options->weights, &as) &&
                      (file.channels == 1 || FAILED("--weights: %s: has %" PRIu32 " channels, not one",
                                                    file.input.name, file.channels)) &&
                      read_window(weights, &file, source) &&
                      (!may_be_missing(&file) || clear_missing(&file)) && take_weights(weights, &file);
    source_close(&file);
    return read;
}
