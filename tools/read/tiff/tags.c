/* What a TIFF's tags say of its pixels: their type, their meaning and their look. */
#include "common/report.h"
#include "read/tiff/tiff.h"

#include <stdlib.h>
#include <string.h>

struct page_shape tiff_shape(const struct tiff *tiff)
{
    struct page_shape shape = {0};
    uint16_t orientation = 0;
    TIFFGetField(tiff->handle, TIFFTAG_IMAGEWIDTH, &shape.width);
    TIFFGetField(tiff->handle, TIFFTAG_IMAGELENGTH, &shape.height);
    TIFFGetField(tiff->handle, TIFFTAG_ORIENTATION, &orientation);
    shape.orientation = orientation;
    return shape;
}

struct pixel_format tiff_pixel_format(const struct tiff *tiff)
{
    struct pixel_format pixel = {.bits = tiff_short(tiff, TIFFTAG_BITSPERSAMPLE),
                                 .samples = tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL),
                                 .format = tiff_short(tiff, TIFFTAG_SAMPLEFORMAT)};
    if (!TIFFGetField(tiff->handle, TIFFTAG_PHOTOMETRIC, &pixel.photometric))
        pixel.photometric = pixel.bits == 1 ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
    return pixel;
}

bool tiff_nodata(const struct tiff *tiff, double *value)
{
    uint32_t length = 0;
    const char *tag = tiff_private_tag(tiff, TIFFTAG_GDAL_NODATA, &length);
    char text[400];
    snprintf(text, sizeof text, "%.*s", length && length < sizeof text ? (int)length : (int)sizeof text - 1,
             tag ? tag : "");
    /* Some writers follow their locale. */
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text;
}

bool tiff_read_palette(struct source *source, const struct tiff *tiff)
{
    const uint16_t *map[3] = {0};
    if (!TIFFGetField(tiff->handle, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]))
        return picture_damaged(source, "its palette is missing");
    if (!palette_allocate(source, 1U << tiff->pixel.bits))
        return false;
    struct palette *palette = &source->palette;
    palette->has_wide_indices = tiff->pixel.bits > 8;
    /* The format has 16 bits for each, but some writers put 8 there. */
    unsigned all = 0;
    for (uint32_t i = 0; i < 3 * palette->size; i++)
        all |= map[i % 3][i / 3];
    for (uint32_t i = 0; i < 3 * palette->size; i++)
        palette->colours[i / 3][i % 3] = (uint8_t)(map[i % 3][i / 3] >> (all > UINT8_MAX ? 8 : 0));
    palette_finish(source);
    return true;
}

static bool set_type(struct source *source, struct tiff *tiff)
{
    const struct pixel_format *pixel = &tiff->pixel;
    const bool is_indexed = pixel->photometric == PHOTOMETRIC_PALETTE;
    const enum type_kind kind = pixel->format == SAMPLEFORMAT_IEEEFP               ? FLOATING
                                : pixel->format == SAMPLEFORMAT_INT && !is_indexed ? SIGNED
                                                                                   : UNSIGNED;
    const unsigned bits = kind == FLOATING || pixel->bits > 32 ? pixel->bits
                          : pixel->bits > 16                   ? 32
                          : pixel->bits > 8                    ? 16
                                                               : 8;
    source->meaning.holds_integers = kind != FLOATING && bits == 64;
    if (pixel->format > SAMPLEFORMAT_VOID || pixel->bits == 0 ||
        !find_type(source->meaning.holds_integers ? FLOATING : kind, bits, &tiff->stored_type))
        return FAILED("%s: its %d-bit samples of TIFF format %d are not a type that can be counted",
                      source->input.name, pixel->bits, pixel->format);
    if (is_indexed && (kind == FLOATING || pixel->bits > 16 || (pixel->samples > 1 && pixel->bits != 8)))
        return FAILED(
            "%s: its palette's indices are not integers of up to 16 bits, or of 8 beside other samples",
            source->input.name);
    if (pixel->photometric == PHOTOMETRIC_YCBCR &&
        (tiff->stored_type != VKHIST_U8 || pixel->bits != 8 || pixel->samples != 3))
        return FAILED("%s: its YCbCr is not three samples of 8 bits", source->input.name);
    tiff->is_cielab = pixel->photometric == PHOTOMETRIC_CIELAB && pixel->samples >= 3 && kind == UNSIGNED &&
                      pixel->bits <= 16;
    if (tiff->is_cielab)
        tiff->stored_type = bits == 8 ? VKHIST_S16 : VKHIST_S32;
    tiff->is_offset = tiff->is_offset && tiff->stored_type == VKHIST_U16 && pixel->bits == 16 && !is_indexed;
    source->type = is_indexed ? VKHIST_U8 : tiff->is_offset ? VKHIST_S16 : tiff->stored_type;
    source->meaning.packed_bits = kind == UNSIGNED && !is_indexed && pixel->bits < bits ? pixel->bits : 0;
    source->bits = source->type == VKHIST_U16 ? source->meaning.packed_bits : 0;
    return !is_indexed || tiff_read_palette(source, tiff);
}

/* The last of a plane's `channels` are its extra samples. OpenCV writes alpha without saying so. */
static void find_alpha(struct meaning *meaning, const struct tiff *tiff, uint32_t channels)
{
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    if ((tiff->lacks_extra_samples || count == 0) && meaning->colours != 0 &&
        channels == meaning->colours + 1)
        meaning->alpha = meaning->colours;
    for (uint32_t i = 0; i < count && count < channels && !meaning->alpha; i++) {
        meaning->is_premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        meaning->alpha =
            meaning->is_premultiplied || kinds[i] == EXTRASAMPLE_UNASSALPHA ? channels - count + i : 0;
    }
}

static bool set_channels(struct source *source, const struct tiff *tiff)
{
    struct meaning *meaning = &source->meaning;
    const uint16_t photometric = tiff->pixel.photometric;
    const uint32_t channels = tiff->pixel.samples + (photometric == PHOTOMETRIC_PALETTE ? 2U : 0);
    const bool is_rgb = photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_PALETTE ||
                        photometric == PHOTOMETRIC_YCBCR;
    const bool is_separated = photometric == PHOTOMETRIC_SEPARATED;
    meaning->zero_is_white = photometric == PHOTOMETRIC_MINISWHITE || (is_separated && channels == 1);
    if (tiff->planes_in_page == 1) {
        meaning->colours = is_rgb && channels >= 3 ? 3 : 1;
        find_alpha(meaning, tiff, channels);
    }
    /* Several bands of "grey" are each a quantity of their own. */
    if (meaning->colours == 1 && channels > (meaning->alpha == 1 ? 2U : 1U))
        meaning->colours = 0;
    if (!picture_begin(source, tiff_shape(tiff), (uint64_t)channels * tiff->planes_in_page))
        return false;
    if (is_separated && tiff_short(tiff, TIFFTAG_INKSET) == INKSET_CMYK && channels >= 4 &&
        meaning->alpha - 1 >= 3 && tiff->planes_in_page == 1)
        name_channels(source, "C M Y K");
    return true;
}

static bool read_transfer_table(struct source *source, const struct tiff *tiff)
{
    const uint16_t *tables[3] = {0};
    if (source_codes(source) == 0 || source->palette.colours ||
        !TIFFGetField(tiff->handle, TIFFTAG_TRANSFERFUNCTION, &tables[0], &tables[1], &tables[2]) ||
        !tables[0])
        return true;
    struct look *look = &source->look;
    look->transfer_codes = (size_t)1 << tiff->pixel.bits;
    look->transfer_table = malloc(3 * look->transfer_codes * sizeof **tables);
    for (size_t i = 0; look->transfer_table && i < 3; i++)
        memcpy(look->transfer_table + i * look->transfer_codes, tables[i] ? tables[i] : tables[0],
               look->transfer_codes * sizeof **tables);
    return look->transfer_table || FAILED("%s: out of memory", source->input.name);
}

static bool read_look(struct source *source, const struct tiff *tiff)
{
    float across = 0;
    float down = 0;
    uint32_t size = 0;
    const void *profile = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_XRESOLUTION, &across);
    TIFFGetField(tiff->handle, TIFFTAG_YRESOLUTION, &down);
    keep_resolution(source, across, down, tiff_unit(tiff_short(tiff, TIFFTAG_RESOLUTIONUNIT)),
                    tiff_shape(tiff).orientation);
    return read_transfer_table(source, tiff) &&
           (!TIFFGetField(tiff->handle, TIFFTAG_ICCPROFILE, &size, &profile) ||
            keep_icc_profile(source, profile, size));
}

bool tiff_describe(struct source *source, struct tiff *tiff)
{
    struct meaning *meaning = &source->meaning;
    const uint16_t compression = tiff_short(tiff, TIFFTAG_COMPRESSION);
    uint16_t highest = 0;
    meaning->is_lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG;
    /* Cameras give their depth so. Other writers put the highest sample there, or leave it at 255. */
    TIFFGetField(tiff->handle, TIFFTAG_MAXSAMPLEVALUE, &highest);
    for (unsigned bits = 9; bits <= 16; bits++) {
        if (highest == (1U << bits) - 1)
            meaning->significant_bits = bits;
    }
    meaning->has_nodata = tiff_nodata(tiff, &meaning->nodata);
    if (!set_type(source, tiff))
        return false;
    tiff->fill = can_hold(tiff->stored_type, meaning->nodata) ? meaning->nodata : 0;
    return set_channels(source, tiff) && read_look(source, tiff);
}
