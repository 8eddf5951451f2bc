/* PNG, as stored: no gamma, no scaling of 1-, 2- and 4-bit grey, and no alpha made from a colour key. */
#include "common/report.h"
#include "read/formats.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

/* After inflating. A few kilobytes of compressed text could otherwise ask for gigabytes. */
#define MAX_METADATA_SIZE (256 << 20)

struct png {
    spng_ctx *context;
    struct spng_ihdr header;
    struct spng_plte palette;
    struct spng_trns alphas; /* of the palette */
    unsigned char *packed;
};

static bool succeeded(const struct source *source, int error)
{
    return error == 0 || FAILED("%s: damaged PNG: %s", source->input.name, spng_strerror(error));
}

static bool read_header(struct source *source, struct png *png)
{
    static const uint32_t channels[] = {
        [SPNG_COLOR_TYPE_GRAYSCALE] = 1,       [SPNG_COLOR_TYPE_GRAYSCALE_ALPHA] = 2,
        [SPNG_COLOR_TYPE_TRUECOLOR] = 3,       [SPNG_COLOR_TYPE_INDEXED] = 3,
        [SPNG_COLOR_TYPE_TRUECOLOR_ALPHA] = 4,
    };
    if (!succeeded(source, spng_get_ihdr(png->context, &png->header)))
        return false;
    source->type = png->header.bit_depth == 16 ? VKHIST_U16 : VKHIST_U8;
    source->channels = channels[png->header.color_type];
    if (png->header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        if (!succeeded(source, spng_get_plte(png->context, &png->palette)))
            return false;
        if (spng_get_trns(png->context, &png->alphas) == 0)
            source->channels = 4;
    }
    return picture_begin(source, png->header.width, png->header.height, 1);
}

/* Widens values of under 8 bits to bytes, and replaces a palette's indices with their colours. */
static bool unpack(struct source *source, const struct png *png, size_t row_size)
{
    const unsigned depth = png->header.bit_depth;
    unsigned char *to = source->buffer;
    for (size_t y = 0; y < source->height; y++) {
        for (size_t x = 0; x < source->width; x++, to += source->channels) {
            unsigned value = packed_value(png->packed + y * row_size, x, depth);
            if (png->header.color_type != SPNG_COLOR_TYPE_INDEXED) {
                *to = (unsigned char)value;
                continue;
            }
            if (value >= png->palette.n_entries)
                return FAILED("%s: damaged PNG: index %u is not in the palette", source->input.name, value);
            const struct spng_plte_entry *entry = &png->palette.entries[value];
            const unsigned char colour[] = {
                entry->red, entry->green, entry->blue,
                value < png->alphas.n_type3_entries ? png->alphas.type3_alpha[value] : 255};
            memcpy(to, colour, source->channels);
        }
    }
    return true;
}

static bool read_pixels(struct source *source, struct png *png)
{
    size_t size = 0;
    if (!succeeded(source, spng_decoded_image_size(png->context, SPNG_FMT_PNG, &size)))
        return false;
    bool is_packed = png->header.bit_depth < 8 || png->header.color_type == SPNG_COLOR_TYPE_INDEXED;
    if (is_packed) {
        png->packed = calloc(size, 1);
        if (!png->packed)
            return FAILED("%s: out of memory", source->input.name);
    }
    unsigned char *to = is_packed ? png->packed : source->buffer;
    return succeeded(source, spng_decode_image(png->context, to, size, SPNG_FMT_PNG, 0)) &&
           succeeded(source, spng_decode_chunks(png->context)) &&
           (!is_packed || unpack(source, png, size / source->height));
}

static bool read_appearance(struct source *source, const struct png *png)
{
    struct spng_exif exif;
    struct spng_iccp icc;
    struct spng_sbit significant;
    if (png->header.bit_depth < 8 && png->header.color_type != SPNG_COLOR_TYPE_INDEXED)
        source->appearance.bits = png->header.bit_depth;
    if (spng_get_sbit(png->context, &significant) == 0)
        source->appearance.significant_bits =
            source->channels < 3 ? significant.grayscale_bits : significant.green_bits;
    if (spng_get_exif(png->context, &exif) == 0)
        source->appearance.orientation = exif_orientation((const unsigned char *)exif.data, exif.length);
    return spng_get_iccp(png->context, &icc) != 0 || keep_icc_profile(source, icc.profile, icc.profile_len);
}

bool png_decode(struct source *source, const unsigned char *bytes, size_t size)
{
    struct png png = {.context = spng_ctx_new(0)};
    if (!png.context)
        return FAILED("%s: out of memory", source->input.name);
    bool decoded =
        succeeded(source, spng_set_chunk_limits(png.context, MAX_METADATA_SIZE, MAX_METADATA_SIZE)) &&
        succeeded(source, spng_set_png_buffer(png.context, bytes, size)) && read_header(source, &png) &&
        read_pixels(source, &png) && read_appearance(source, &png);
    free(png.packed);
    spng_ctx_free(png.context);
    return decoded;
}
