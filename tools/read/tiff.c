/* TIFF, as stored, through libtiff: strips or tiles, planes or pixels. Its pages are the source's images. */
#include "common/report.h"
#include "read/formats.h"

#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

/* A tile may be larger than a small picture. */
#define MAX_TILE_EXCESS (256 << 20)

struct page {
    uint32_t width, height;
    uint16_t bits, samples, format, photometric;
};

struct tiff {
    TIFF *handle;
    const unsigned char *bytes;
    uint64_t size, at;
    bool decoding;
    char error[200]; /* the first that libtiff reported */
    struct page page;
    uint16_t *palette[3];
};

static tmsize_t on_read(thandle_t handle, void *to, tmsize_t size)
{
    struct tiff *tiff = handle;
    const uint64_t left = tiff->at < tiff->size ? tiff->size - tiff->at : 0;
    const size_t length = left < (uint64_t)size ? (size_t)left : (size_t)size;
    if (length != 0)
        memcpy(to, tiff->bytes + tiff->at, length);
    tiff->at += length;
    return (tmsize_t)length;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
    struct tiff *tiff = handle;
    tiff->at = offset + (whence == SEEK_CUR ? tiff->at : whence == SEEK_END ? tiff->size : 0);
    return tiff->at;
}

static toff_t on_size(thandle_t handle)
{
    return ((struct tiff *)handle)->size;
}

static int on_close(thandle_t handle)
{
    (void)handle;
    return 0;
}

static int on_error(TIFF *handle, void *user, const char *module, const char *format, va_list arguments)
{
    (void)handle;
    (void)module;
    struct tiff *tiff = user;
    if (!tiff->error[0])
        vsnprintf(tiff->error, sizeof tiff->error, format, arguments);
    return 1;
}

/* Unknown tags are harmless. After a warning from a decoder, it may make pixels up. */
static int on_warning(TIFF *handle, void *user, const char *module, const char *format, va_list arguments)
{
    bool harmless = !((struct tiff *)user)->decoding || strstr(format, "Old-style LZW");
    return harmless ? 1 : on_error(handle, user, module, format, arguments);
}

static bool damaged(const struct source *source, const struct tiff *tiff)
{
    return FAILED("%s: damaged or unsupported TIFF: %s", source->input.name,
                  tiff->error[0] ? tiff->error : "it is cut short");
}

/* Returns false for a thumbnail or a transparency mask. */
static bool read_page(struct tiff *tiff, struct page *page)
{
    uint32_t kind = 0;
    uint16_t compression = 0;
    *page = (struct page){0};
    TIFFGetField(tiff->handle, TIFFTAG_SUBFILETYPE, &kind);
    TIFFGetField(tiff->handle, TIFFTAG_IMAGEWIDTH, &page->width);
    TIFFGetField(tiff->handle, TIFFTAG_IMAGELENGTH, &page->height);
    TIFFGetField(tiff->handle, TIFFTAG_PHOTOMETRIC, &page->photometric);
    TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_COMPRESSION, &compression);
    TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_BITSPERSAMPLE, &page->bits);
    TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_SAMPLESPERPIXEL, &page->samples);
    TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_SAMPLEFORMAT, &page->format);
    if (page->photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG) {
        TIFFSetField(tiff->handle, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        page->photometric = PHOTOMETRIC_RGB;
    }
    return !(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK));
}

static bool set_type(struct source *source, const struct page *page)
{
    const enum type_kind kind = page->format == SAMPLEFORMAT_IEEEFP ? FLOATING
                                : page->format == SAMPLEFORMAT_INT  ? SIGNED
                                                                    : UNSIGNED;
    const bool is_packed = (page->bits == 1 || page->bits == 2 || page->bits == 4) && kind == UNSIGNED;
    if (page->format > SAMPLEFORMAT_VOID || !find_type(kind, is_packed ? 8 : page->bits, &source->type))
        return FAILED("%s: its %d-bit samples of TIFF format %d are not a type that can be counted",
                      source->input.name, page->bits, page->format);
    if (page->photometric == PHOTOMETRIC_YCBCR || page->samples > VKHIST_MAX_CHANNELS ||
        (page->photometric == PHOTOMETRIC_PALETTE && (page->bits > 8 || page->samples > 1)))
        return FAILED(
            "%s: is a TIFF with YCbCr, a wide palette or more than %d channels, which cannot be counted",
            source->input.name, VKHIST_MAX_CHANNELS);
    source->channels = page->photometric == PHOTOMETRIC_PALETTE ? 3 : page->samples;
    return true;
}

static bool begin_pages(struct source *source, struct tiff *tiff)
{
    uint32_t pages = 0;
    do {
        struct page page;
        if (!read_page(tiff, &page))
            continue;
        if (pages++ != 0 && memcmp(&page, &tiff->page, sizeof page) != 0)
            return FAILED("%s: page %u differs from the first in size or type", source->input.name,
                          (unsigned)pages);
        tiff->page = page;
    } while (TIFFReadDirectory(tiff->handle));
    if (tiff->error[0] || !TIFFSetDirectory(tiff->handle, 0))
        return damaged(source, tiff);
    if (pages == 0)
        return FAILED("%s: has only thumbnails", source->input.name);
    if (!set_type(source, &tiff->page) || !picture_begin(source, tiff->page.width, tiff->page.height, pages))
        return false;
    const uint16_t photometric = tiff->page.photometric;
    if (photometric == PHOTOMETRIC_SEPARATED && source->channels == 4)
        name_channels(source, "C M Y K");
    else if (photometric != PHOTOMETRIC_RGB && photometric != PHOTOMETRIC_PALETTE && source->channels > 2)
        name_channels(source, NUMBERED_CHANNELS);
    return true;
}

/* A strip or a tile, as far as it is inside the picture. */
struct segment {
    uint32_t x, y, width, height;
    uint16_t first_sample, samples;
    size_t row_size;
};

static void copy_row(const struct source *source, const struct tiff *tiff, const struct segment *segment,
                     const unsigned char *from, unsigned char *to)
{
    const size_t size = vkhist_type_size(source->type);
    const unsigned bits = tiff->page.bits;
    for (size_t i = 0; i < (size_t)segment->width * segment->samples; i++) {
        unsigned char *sample =
            to +
            (i / segment->samples * source->channels + segment->first_sample + i % segment->samples) * size;
        if (bits < 8)
            *sample = (unsigned char)packed_value(from, i, bits);
        else
            memcpy(sample, from + i * size, size);
        for (int channel = 2; tiff->page.photometric == PHOTOMETRIC_PALETTE && channel >= 0; channel--)
            sample[channel] = (unsigned char)(tiff->palette[channel][*sample] >> 8);
    }
}

static bool read_segment(const struct source *source, struct tiff *tiff, const struct segment *segment,
                         unsigned char *decoded, unsigned char *image)
{
    TIFF *handle = tiff->handle;
    tiff->decoding = true;
    const tmsize_t got =
        TIFFIsTiled(handle)
            ? TIFFReadTile(handle, decoded, segment->x, segment->y, 0, segment->first_sample)
            : TIFFReadEncodedStrip(handle, TIFFComputeStrip(handle, segment->y, segment->first_sample),
                                   decoded, -1);
    tiff->decoding = false;
    if (tiff->error[0] || got < (tmsize_t)(segment->row_size * segment->height))
        return damaged(source, tiff);
    for (size_t y = 0; y < segment->height; y++)
        copy_row(source, tiff, segment, decoded + y * segment->row_size,
                 image + ((segment->y + y) * source->width + segment->x) * source_pixel_size(source));
    return true;
}

static bool read_pixels(const struct source *source, struct tiff *tiff, unsigned char *image)
{
    TIFF *handle = tiff->handle;
    const struct page *page = &tiff->page;
    const bool tiled = TIFFIsTiled(handle);
    uint32_t width = page->width;
    uint32_t height = 0;
    uint16_t planar = 0;
    TIFFGetField(handle, TIFFTAG_TILEWIDTH, &width);
    TIFFGetFieldDefaulted(handle, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &height);
    TIFFGetFieldDefaulted(handle, TIFFTAG_PLANARCONFIG, &planar);
    const tmsize_t size = tiled ? TIFFTileSize(handle) : TIFFStripSize(handle);
    if (size <= 0 || width == 0 || height == 0 ||
        (page->photometric == PHOTOMETRIC_PALETTE &&
         !TIFFGetField(handle, TIFFTAG_COLORMAP, &tiff->palette[0], &tiff->palette[1], &tiff->palette[2])))
        return damaged(source, tiff);
    if ((uint64_t)size > source->size + MAX_TILE_EXCESS)
        return FAILED("%s: its tiles of %ux%u are past the limit: 256 MiB more than the picture",
                      source->input.name, (unsigned)width, (unsigned)height);

    unsigned char *decoded = calloc((size_t)size, 1);
    bool read = decoded || FAILED("%s: out of memory", source->input.name);
    struct segment segment = {.samples = planar == PLANARCONFIG_SEPARATE ? 1 : page->samples,
                              .row_size =
                                  (size_t)(tiled ? TIFFTileRowSize(handle) : TIFFScanlineSize(handle))};
    for (; read && segment.first_sample < page->samples; segment.first_sample += segment.samples) {
        for (segment.y = 0; read && segment.y < page->height; segment.y += segment.height) {
            segment.height = page->height - segment.y < height ? page->height - segment.y : height;
            for (segment.x = 0; read && segment.x < page->width; segment.x += segment.width) {
                segment.width = page->width - segment.x < width ? page->width - segment.x : width;
                read = read_segment(source, tiff, &segment, decoded, image);
            }
        }
    }
    free(decoded);
    return read;
}

static bool read_pages(struct source *source, struct tiff *tiff)
{
    for (uint64_t image = 0;;) {
        struct page page;
        if (read_page(tiff, &page) &&
            !read_pixels(source, tiff, source->buffer + image++ * (source->size / source->images)))
            return false;
        if (image == source->images)
            return true;
        if (!TIFFReadDirectory(tiff->handle))
            return damaged(source, tiff);
    }
}

static bool read_appearance(struct source *source, const struct tiff *tiff)
{
    uint16_t orientation = 0;
    uint16_t highest = 0;
    uint32_t size = 0;
    const void *profile = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_ORIENTATION, &orientation);
    source->appearance.orientation = orientation;
    /* Cameras give their depth so. Other writers put the highest sample there, or leave it at 255. */
    TIFFGetField(tiff->handle, TIFFTAG_MAXSAMPLEVALUE, &highest);
    for (unsigned bits = 9; bits <= 16; bits++) {
        if (highest == (1U << bits) - 1)
            source->appearance.significant_bits = bits;
    }
    source->appearance.zero_is_white = tiff->page.photometric == PHOTOMETRIC_MINISWHITE;
    if (tiff->page.bits < 8 && tiff->page.photometric != PHOTOMETRIC_PALETTE)
        source->appearance.bits = tiff->page.bits;
    return !TIFFGetField(tiff->handle, TIFFTAG_ICCPROFILE, &size, &profile) ||
           keep_icc_profile(source, profile, size);
}

bool tiff_decode(struct source *source, const unsigned char *bytes, size_t size)
{
    struct tiff tiff = {.bytes = bytes, .size = size};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return FAILED("%s: out of memory", source->input.name);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, &tiff);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, &tiff);
    /* libtiff never writes in this mode, but wants a function for that: hence on_read twice. */
    tiff.handle = TIFFClientOpenExt("TIFF", "rm", &tiff, on_read, on_read, on_seek, on_close, on_size, NULL,
                                    NULL, options);
    TIFFOpenOptionsFree(options);
    if (!tiff.handle)
        return damaged(source, &tiff);
    bool decoded = begin_pages(source, &tiff) && read_pages(source, &tiff) && read_appearance(source, &tiff);
    TIFFClose(tiff.handle);
    return decoded;
}
