#include "write/picture/picture.h"

#include "common/paths.h"
#include "common/report.h"
#include "write/picture/formats.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define MAX_JPEG_SIZE 65500

static bool is_opaque(const struct source *picture)
{
    const double opaque = source_highest(picture);
    for (size_t pixel = 0; picture->meaning.alpha && pixel < piece_pixels(&picture->piece); pixel++) {
        if (sample_value(picture->type, picture->piece.samples,
                         pixel * picture->channels + picture->meaning.alpha) < opaque)
            return false;
    }
    return true;
}

bool can_write_picture(const char *path, const struct source *picture)
{
    const enum picture_format format = picture_format_of(path);
    const struct piece *piece = &picture->piece;
    const char *name = picture->input.name;
    if (format != AS_TIFF && piece->images > 1)
        return FAILED("%s: has %" PRIu64 " images, not one; only an OUT that ends in .tif holds them all",
                      name, piece->images);
    if (format == AS_JPEG && (piece->width > MAX_JPEG_SIZE || piece->height > MAX_JPEG_SIZE))
        return FAILED("%s: is past JPEG's limit of %d pixels across and down", name, MAX_JPEG_SIZE);
    return format != AS_JPEG || is_opaque(picture) ||
           FAILED("%s: has transparent pixels, which a JPEG cannot hold; write .png or .tif", name);
}

/* All of an integer type, or 0 to 1, becomes all the codes. NaN is black, and alpha starts at 0. */
static bool scale_to(struct source *picture, vkhist_type type, uint32_t channels)
{
    const size_t pixels = piece_pixels(&picture->piece);
    const double white = types[type].codes - 1;
    const double highest = source_highest(picture);
    unsigned char *scaled = malloc(pixels * channels * vkhist_type_size(type));
    if (!scaled)
        return FAILED("%s: out of memory", picture->input.name);
    for (uint32_t channel = 0; channel < channels; channel++) {
        const double lowest = type_is_float(picture->type) || channel >= picture->meaning.colours
                                  ? 0
                                  : lowest_integer(picture->type);
        double values[VALUES_AT_ONCE];
        for (size_t first = 0, count = 0; (count = piece_values(picture, channel, first, values)) != 0;
             first += count) {
            for (size_t i = 0; i < count; i++)
                set_sample(type, scaled, (first + i) * channels + channel,
                           round(fmin(fmax((values[i] - lowest) / (highest - lowest), 0), 1) * white));
        }
    }
    free(picture->piece.samples);
    picture->piece.samples = scaled;
    picture->type = type;
    picture->channels = channels;
    return true;
}

bool picture_output(const char *path, struct source *picture, struct output *output)
{
    const enum picture_format format = picture_format_of(path);
    *output = (struct output){path,
                              format == AS_TIFF   ? write_tiff
                              : format == AS_JPEG ? write_jpeg
                                                  : write_png,
                              picture};
    if (format == AS_JPEG && (picture->type != VKHIST_U8 || picture->meaning.alpha))
        return scale_to(picture, VKHIST_U8, picture->meaning.colours);
    return format != AS_PNG || types[picture->type].codes != 0 ||
           scale_to(picture, VKHIST_U16, picture->channels);
}
