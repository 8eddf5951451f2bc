/* Decodes the strips or tiles of one plane, as far as they are in the window. */
#include "common/report.h"
#include "read/tiff/tiff.h"

#include <stdlib.h>
#include <string.h>

/* A tile may be larger than a small picture. */
#define MAX_TILE_EXCESS (256 << 20)

/* A compressed strip past this size is decoded row by row, if only a part of the page is wanted. */
#define LARGE_STRIP_SIZE (8 << 20)

struct decoder {
    struct source *source;
    struct tiff *tiff;
    const struct plane *plane;
    struct page page;
    uint32_t channel; /* the source's, of the plane's first sample */
    bool is_mask;
    struct pixel_format pixel;
    vkhist_type type; /* of `unpacked` */

    uint32_t width, height, depth; /* of a segment: a strip or a tile */
    uint16_t samples;              /* of a pixel, in one segment */
    size_t row_size;
    bool by_rows, converts_ycbcr;
    unsigned char *decoded, *unpacked;
};

/* libtiff has put samples of whole bytes in the host's order. */
static bool unpack_row(const struct decoder *decoder, const unsigned char *row, size_t count,
                       uint16_t first_sample)
{
    const unsigned bits = decoder->pixel.bits;
    if (bits == types[decoder->type].bits) {
        memcpy(decoder->unpacked, row, count * (bits / 8));
        for (size_t i = 0; decoder->tiff->is_offset && i < count; i++)
            ((uint16_t *)decoder->unpacked)[i] ^= 0x8000;
        return !decoder->source->meaning.holds_integers || decoder->is_mask ||
               make_doubles(&decoder->source->input, decoder->pixel.format == SAMPLEFORMAT_INT ? 'i' : 'u',
                            decoder->unpacked, count);
    }
    for (size_t i = 0; i < count; i++) {
        const bool is_signed = decoder->tiff->is_cielab && !decoder->is_mask
                                   ? first_sample + i % decoder->samples - 1 < 2
                                   : types[decoder->type].kind == SIGNED;
        const uint32_t sign = is_signed ? 1U << (bits - 1) : 0;
        uint32_t value = bits == 16 ? ((const uint16_t *)row)[i] : packed_value(row, i, bits);
        if (bits == 24 && host_is_little_endian())
            value = value >> 16 | (value & 0xff00) | (value & 0xff) << 16;
        set_sample(decoder->type, decoder->unpacked, i, (double)(value & ~sign) - (value & sign));
    }
    return true;
}

/* The unpacked row's pixels have the samples from `sample` on. */
static void put_row(const struct decoder *decoder, struct run run, uint16_t sample)
{
    const struct source *source = decoder->source;
    const bool is_indexed = decoder->pixel.photometric == PHOTOMETRIC_PALETTE;
    run.samples = decoder->unpacked;
    run.stride = (size_t)decoder->samples * vkhist_type_size(decoder->type);
    run.channel = decoder->channel + sample + (is_indexed && sample != 0 ? 2 : 0);
    run.channels = decoder->samples;
    for (uint64_t i = 0; decoder->is_mask && i < run.count; i++) {
        if (decoder->unpacked[i] == 0)
            page_invalidate(source, &decoder->page, run.x + i, run.y);
    }
    if (is_indexed && sample == 0) {
        page_put_indices(source, &decoder->page, run);
        run.samples = decoder->unpacked + 1;
        run.channel += 3;
        run.channels--;
    }
    if (!decoder->is_mask && run.channels != 0)
        page_put(source, &decoder->page, run);
}

/* Subsampled YCbCr, and that of the old kind of JPEG, are left to libtiff's own conversion. */
static bool decode_ycbcr(const struct decoder *decoder, vkhist_rect rect)
{
    struct tiff *tiff = decoder->tiff;
    TIFFRGBAImage image;
    char message[1024] = "";
    if (!TIFFRGBAImageBegin(&image, tiff->handle, 1, message)) {
        snprintf(tiff->error, sizeof tiff->error, "%.*s", (int)sizeof tiff->error - 1, message);
        return false;
    }
    image.req_orientation = image.orientation;
    image.col_offset = (int)rect.x;
    image.row_offset = (int)rect.y;
    uint32_t *pixels = (uint32_t *)decoder->decoded;
    const bool decoded = TIFFRGBAImageGet(&image, pixels, (uint32_t)rect.width, (uint32_t)rect.height);
    TIFFRGBAImageEnd(&image);
    for (size_t i = 0; i < rect.width * rect.height; i++)
        memcpy(decoder->decoded + 3 * i,
               (uint8_t[]){TIFFGetR(pixels[i]), TIFFGetG(pixels[i]), TIFFGetB(pixels[i])}, 3);
    return decoded;
}

/* libtiff's own calls stop after the first slice of a tile that has a depth. */
static bool decode_deep_tile(const struct decoder *decoder, uint32_t tile)
{
    TIFF *handle = decoder->tiff->handle;
    const uint64_t size = TIFFGetStrileByteCount(handle, tile);
    void *raw = size <= decoder->tiff->input->size ? malloc((size_t)size + 1) : NULL;
    const bool decoded = raw && TIFFReadRawTile(handle, tile, raw, (tmsize_t)size) == (tmsize_t)size &&
                         TIFFReadFromUserBuffer(handle, tile, raw, (tmsize_t)size, decoder->decoded,
                                                TIFFTileSize(handle) * (tmsize_t)decoder->depth);
    free(raw);
    return decoded;
}

static bool decode_segment(const struct decoder *decoder, uint32_t segment, vkhist_rect rect)
{
    TIFF *handle = decoder->tiff->handle;
    if (decoder->converts_ycbcr)
        return decode_ycbcr(decoder, rect);
    if (decoder->depth > 1)
        return decode_deep_tile(decoder, segment);
    return (TIFFIsTiled(handle) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
               handle, segment, decoder->decoded, -1) >= (tmsize_t)(rect.height * decoder->row_size);
}

/* Returns row `y` of a segment, or NULL. Ask for each in turn. */
static const unsigned char *decode_row(const struct decoder *decoder, uint32_t segment, vkhist_rect rect,
                                       uint16_t sample, size_t y)
{
    if (decoder->by_rows)
        return TIFFReadScanline(decoder->tiff->handle, decoder->decoded, (uint32_t)(rect.y + y), sample) == 1
                   ? decoder->decoded
                   : NULL;
    if (y == 0 && !decode_segment(decoder, segment, rect))
        return NULL;
    const size_t first_row = (size_t)(decoder->plane->z % decoder->depth) * decoder->height;
    return decoder->decoded +
           (decoder->converts_ycbcr ? 3 * y * rect.width : (first_row + y) * decoder->row_size);
}

static bool read_segment(const struct decoder *decoder, vkhist_rect rect, uint16_t sample)
{
    struct tiff *tiff = decoder->tiff;
    TIFF *handle = tiff->handle;
    const uint32_t segment = TIFFIsTiled(handle) ? TIFFComputeTile(handle, (uint32_t)rect.x, (uint32_t)rect.y,
                                                                   decoder->plane->z, sample)
                                                 : TIFFComputeStrip(handle, (uint32_t)rect.y, sample);
    int is_unknown = 0;
    const uint64_t start = TIFFGetStrileOffsetWithErr(handle, segment, &is_unknown);
    const uint64_t size = TIFFGetStrileByteCount(handle, segment);
    /* A file that is cut short is an error, whatever the window. */
    if (!page_wants(&decoder->page, rect) && start + size <= tiff->input->size)
        return true;
    /* GDAL leaves out a segment that has no data. */
    const bool is_sparse = start == 0 && size == 0 && !is_unknown && !tiff->lacks_segments;
    const size_t count = (size_t)rect.width * decoder->samples;
    for (size_t i = 0; is_sparse && i < count; i++)
        set_sample(decoder->type, decoder->unpacked, i, decoder->is_mask ? 0 : tiff->fill);
    for (size_t y = 0; y < rect.height; y++) {
        const unsigned char *row = is_sparse ? NULL : decode_row(decoder, segment, rect, sample, y);
        if (!is_sparse && (!row || tiff->error[0]))
            return tiff_damaged(decoder->source, tiff);
        if (row && !unpack_row(decoder, row, count, sample))
            return false;
        put_row(decoder, (struct run){.x = rect.x, .y = rect.y + y, .count = rect.width}, sample);
    }
    return true;
}

/* Returns the bytes of a decoded segment: 0 if the tags make no sense, and UINT64_MAX if it is past all
 * limits. */
static uint64_t lay_out(struct decoder *decoder, struct page_shape shape)
{
    TIFF *handle = decoder->tiff->handle;
    const struct source *source = decoder->source;
    const bool tiled = TIFFIsTiled(handle);
    const uint16_t planar = tiff_short(decoder->tiff, TIFFTAG_PLANARCONFIG);
    const uint16_t compression = tiff_short(decoder->tiff, TIFFTAG_COMPRESSION);
    decoder->width = shape.width;
    TIFFGetField(handle, TIFFTAG_TILEWIDTH, &decoder->width);
    TIFFGetFieldDefaulted(handle, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &decoder->height);
    decoder->depth = 1;
    if (tiled)
        TIFFGetFieldDefaulted(handle, TIFFTAG_TILEDEPTH, &decoder->depth);
    const bool is_ycbcr = decoder->pixel.photometric == PHOTOMETRIC_YCBCR;
    decoder->converts_ycbcr =
        is_ycbcr && (compression != COMPRESSION_JPEG || planar == PLANARCONFIG_SEPARATE);
    if (is_ycbcr && !decoder->converts_ycbcr)
        TIFFSetField(handle, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    decoder->samples = planar == PLANARCONFIG_SEPARATE && !is_ycbcr ? 1 : decoder->pixel.samples;
    decoder->row_size = (size_t)(tiled ? TIFFTileRowSize(handle) : TIFFScanlineSize(handle));
    const uint64_t size = tiled ? TIFFTileSize64(handle) : TIFFStripSize64(handle);
    decoder->by_rows = !tiled && !decoder->converts_ycbcr && compression != COMPRESSION_NONE &&
                       size > LARGE_STRIP_SIZE && source_is_cropped(source);
    if (size == 0 || decoder->width == 0 || decoder->height == 0 || decoder->depth == 0)
        return 0;
    if (size > MAX_HELD_SIZE / decoder->depth)
        return UINT64_MAX;
    if (decoder->converts_ycbcr)
        return sizeof(uint32_t) * decoder->width *
               (!tiled && shape.height < decoder->height ? shape.height : decoder->height);
    return decoder->by_rows ? decoder->row_size : size * decoder->depth;
}

static bool read_segments(struct decoder *decoder)
{
    const struct source *source = decoder->source;
    struct tiff *tiff = decoder->tiff;
    const struct page_shape shape = tiff_shape(tiff);
    const uint64_t size = lay_out(decoder, shape);
    if (size == 0)
        return tiff_damaged(source, tiff);
    if (size == UINT64_MAX ||
        (TIFFIsTiled(tiff->handle) &&
         size > source->width * source->height * source_pixel_size(source) + MAX_TILE_EXCESS))
        return FAILED("%s: its %s of %ux%u are past the limit: 256 MiB more than the picture",
                      source->input.name, TIFFIsTiled(tiff->handle) ? "tiles" : "strips",
                      (unsigned)decoder->width, (unsigned)decoder->height);
    decoder->decoded = calloc((size_t)size, 1);
    decoder->unpacked = calloc((size_t)shape.width * decoder->samples, vkhist_type_size(decoder->type));
    bool read = (decoder->decoded && decoder->unpacked) || FAILED("%s: out of memory", source->input.name);
    tiff->is_decoding = true;
    for (uint16_t sample = 0; read && sample < decoder->pixel.samples; sample += decoder->samples) {
        vkhist_rect rect = {0};
        for (; read && rect.y < shape.height; rect.y += rect.height) {
            rect.height = shape.height - rect.y < decoder->height ? shape.height - rect.y : decoder->height;
            for (rect.x = 0; read && rect.x < shape.width; rect.x += rect.width) {
                rect.width = shape.width - rect.x < decoder->width ? shape.width - rect.x : decoder->width;
                read = read_segment(decoder, rect, sample);
            }
        }
    }
    tiff->is_decoding = false;
    tiff->shift = 0;
    free(decoder->decoded);
    free(decoder->unpacked);
    return read;
}

bool tiff_read_plane(struct source *source, const struct plane *plane, uint64_t page_index, uint32_t channel)
{
    struct tiff *tiff = source->state;
    if (!tiff_go_to(source, tiff, plane->directory) ||
        (source->palette.colours && !tiff_read_palette(source, tiff)))
        return false;
    const struct page_shape shape = tiff_shape(tiff);
    struct decoder decoder = {.source = source,
                              .tiff = tiff,
                              .plane = plane,
                              .page = page_at(source, page_index, shape.orientation),
                              .channel = channel,
                              .pixel = tiff->pixel,
                              .type = tiff->stored_type};
    tiff->shift = plane->shift;
    if (!check_page(source, page_index, shape, true) || !read_segments(&decoder))
        return false;
    if (!plane->mask || source->as.nodata != NODATA_DECLARED)
        return true;
    if (!tiff_go_to(source, tiff, plane->mask))
        return false;
    decoder.is_mask = true;
    decoder.pixel = tiff_pixel_format(tiff);
    decoder.type = VKHIST_U8;
    return read_segments(&decoder);
}
