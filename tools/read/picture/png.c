/* PNG, as stored: no gamma, no scaling of 1-, 2- and 4-bit grey, and no alpha made from a colour key.
 * Several, one after another, are the source's pages. */
#include "common/report.h"
#include "read/picture/exif.h"
#include "read/picture/picture.h"

#include <ctype.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>

/* After inflating. A few kilobytes of a compressed profile could otherwise ask for gigabytes. */
#define MAX_METADATA_SIZE (256 << 20)

#define SIGNATURE_SIZE 8
#define CHUNK_HEAD_SIZE 8
#define CHUNK_CRC_SIZE 4
#define IHDR_SIZE 13

struct frame {
    uint64_t start;
    unsigned orientation;
};

struct png {
    struct frame *frames;
    struct spng_ihdr first;
    /* Of the frame at hand. */
    spng_ctx *context;
    uint64_t at, chunk_end; /* where spng reads next, and where the chunk there ends */
    struct spng_ihdr header;
    struct meaning meaning;
};

static bool succeeded(const struct source *source, int error)
{
    return error == 0 ||
           picture_damaged(source, error == SPNG_IO_EOF ? "it is cut short" : spng_strerror(error));
}

static uint32_t big_endian(const unsigned char *bytes)
{
    return packed_value(bytes, 0, 32);
}

/* Reads what spng gives only after the pixels, or not at all. Sets `*end` to where the frame ends; damage is
 * left for spng to find. */
static bool walk_chunks(struct source *source, struct frame *frame, uint64_t *end)
{
    unsigned char head[CHUNK_HEAD_SIZE];
    unsigned char data[1 << 16];
    bool is_past_pixels = false;
    uint64_t at = frame->start + SIGNATURE_SIZE;
    *end = source->input.size;
    while (input_read_at(&source->input, at, head, sizeof head) == sizeof head && isalpha(head[4])) {
        const uint32_t size = big_endian(head);
        const unsigned char *type = head + 4;
        at += (uint64_t)CHUNK_HEAD_SIZE + size + CHUNK_CRC_SIZE;
        is_past_pixels = is_past_pixels || memcmp(type, "IDAT", 4) == 0;
        if (memcmp(type, "IEND", 4) == 0) {
            *end = at;
            break;
        }
        if (memcmp(type, "fcTL", 4) == 0 && is_past_pixels)
            return FAILED(
                "%s: is an animated PNG; save its frames as PNGs of their own, or as a TIFF's pages",
                source->input.name);
        if (memcmp(type, "cICP", 4) == 0 && frame->start == 0)
            source->look.has_cicp = size == 4 && fread(source->look.cicp, size, 1, source->input.file) == 1;
        if (memcmp(type, "eXIf", 4) == 0) {
            const size_t got = fread(data, 1, size < sizeof data ? size : sizeof data, source->input.file);
            /* Some writers leave in what comes first in a JPEG. */
            const size_t skipped = got >= 6 && memcmp(data, "Exif\0", 6) == 0 ? 6 : 0;
            frame->orientation = exif_integer((struct exif){data + skipped, got - skipped}, EXIF_ORIENTATION);
        }
    }
    return true;
}

static bool find_frames(struct source *source, struct png *png)
{
    enum signature next = source->reader->signature;
    for (uint64_t at = 0; next == source->reader->signature; next = next_picture(source, &at)) {
        if (!make_room(source, (void **)&png->frames, (size_t)source->images, sizeof *png->frames))
            return false;
        png->frames[source->images] = (struct frame){.start = at};
        if (!walk_chunks(source, &png->frames[source->images++], &at))
            return false;
    }
    return check_next_picture(source, next);
}

static bool read_palette(struct source *source, struct png *png, const struct spng_trns *alphas)
{
    struct spng_plte palette;
    if (!succeeded(source, spng_get_plte(png->context, &palette)) ||
        !palette_allocate(source, palette.n_entries))
        return false;
    for (uint32_t i = 0; i < palette.n_entries; i++) {
        const struct spng_plte_entry *entry = &palette.entries[i];
        const uint8_t colour[] = {entry->red, entry->green, entry->blue,
                                  i < alphas->n_type3_entries ? alphas->type3_alpha[i] : 255};
        memcpy(source->palette.colours[i], colour, sizeof colour);
    }
    source->palette.has_alpha = alphas->n_type3_entries != 0;
    palette_finish(source);
    return true;
}

static bool is_for_spng(const unsigned char *type)
{
    static const char used[][5] = {"tRNS", "iCCP", "sRGB", "gAMA", "cHRM", "sBIT", "pHYs"};
    bool is_used = !islower(type[0]);
    for (size_t i = 0; i < COUNT_OF(used); i++)
        is_used = is_used || memcmp(type, used[i], 4) == 0;
    return is_used;
}

/* spng would keep each chunk of text, and refuses more than 1000, with no working way to allow more. So it
 * gets only the critical chunks and those that are used. It reads the signature and IHDR at once, and then
 * never across the start of a chunk. */
static int on_read(spng_ctx *context, void *user, void *to, size_t size)
{
    (void)context;
    const struct source *source = user;
    struct png *png = source->state;
    unsigned char head[CHUNK_HEAD_SIZE];
    while (png->at == png->chunk_end &&
           input_read_at(&source->input, png->at, head, sizeof head) == sizeof head) {
        png->chunk_end += (uint64_t)CHUNK_HEAD_SIZE + big_endian(head) + CHUNK_CRC_SIZE;
        png->at = is_for_spng(head + 4) ? png->at : png->chunk_end;
    }
    const size_t got = input_read_at(&source->input, png->at, to, size);
    png->at += got;
    return got == size ? 0 : SPNG_IO_EOF;
}

static bool read_header(struct source *source, struct png *png, uint64_t index)
{
    spng_ctx_free(png->context);
    png->context = spng_ctx_new(0);
    if (!png->context)
        return FAILED("%s: out of memory", source->input.name);
    png->at = png->frames[index].start;
    png->chunk_end = png->at + SIGNATURE_SIZE + CHUNK_HEAD_SIZE + IHDR_SIZE + CHUNK_CRC_SIZE;
    return succeeded(source, spng_set_chunk_limits(png->context, MAX_METADATA_SIZE, MAX_METADATA_SIZE)) &&
           succeeded(source, spng_set_png_stream(png->context, on_read, source)) &&
           succeeded(source, spng_get_ihdr(png->context, &png->header));
}

static bool read_meaning(struct source *source, struct png *png)
{
    enum {
        HAS_COLOUR = 2,
        HAS_ALPHA = 4
    };
    const struct spng_ihdr *header = &png->header;
    const bool is_indexed = header->color_type == SPNG_COLOR_TYPE_INDEXED;
    struct spng_trns transparent = {0};
    const int error = spng_get_trns(png->context, &transparent);
    if (error != SPNG_ECHUNKAVAIL && !succeeded(source, error))
        return false;
    struct meaning *meaning = &png->meaning;
    *meaning = (struct meaning){.colours = header->color_type & HAS_COLOUR ? 3 : 1,
                                .has_key = error == 0 && !is_indexed,
                                .key = {header->color_type & HAS_COLOUR ? transparent.red : transparent.gray,
                                        transparent.green, transparent.blue},
                                .packed_bits = header->bit_depth < 8 && !is_indexed ? header->bit_depth : 0};
    meaning->alpha = header->color_type & HAS_ALPHA || transparent.n_type3_entries ? meaning->colours : 0;
    return !is_indexed || read_palette(source, png, &transparent);
}

static bool read_look(struct source *source, const struct png *png)
{
    struct look *look = &source->look;
    struct spng_iccp icc;
    struct spng_sbit significant;
    struct spng_chrm_int xy;
    struct spng_phys resolution;
    if (spng_get_sbit(png->context, &significant) == 0)
        source->meaning.significant_bits =
            source->channels < 3 ? significant.grayscale_bits : significant.green_bits;
    spng_get_gama_int(png->context, &look->gamma);
    look->has_srgb = spng_get_srgb(png->context, &look->srgb_intent) == 0;
    look->has_chromaticities = spng_get_chrm_int(png->context, &xy) == 0;
    if (look->has_chromaticities)
        memcpy(look->chromaticities, &xy, sizeof look->chromaticities);
    if (spng_get_phys(png->context, &resolution) == 0)
        keep_resolution(source, resolution.ppu_x, resolution.ppu_y, resolution.unit_specifier,
                        png->frames->orientation);
    return spng_get_iccp(png->context, &icc) != 0 || keep_icc_profile(source, icc.profile, icc.profile_len);
}

static struct page_shape shape_of(const struct png *png, uint64_t index)
{
    return (struct page_shape){png->header.width, png->header.height, png->frames[index].orientation};
}

static bool open_png(struct source *source)
{
    if (!picture_prepare(source, sizeof(struct png)))
        return false;
    struct png *png = source->state;
    if (!find_frames(source, png) || !read_header(source, png, 0) ||
        !check_pixel_limit(source, shape_of(png, 0)) || !read_meaning(source, png))
        return false;
    png->first = png->header;
    source->type = png->header.bit_depth == 16 ? VKHIST_U16 : VKHIST_U8;
    source->meaning = png->meaning;
    return picture_begin(source, shape_of(png, 0), png->meaning.colours + (png->meaning.alpha != 0)) &&
           read_look(source, png);
}

/* `row` has space for a byte for each sample, or two of 16 bits. */
static bool read_rows(const struct source *source, const struct png *png, const struct page *page,
                      unsigned char *row, size_t size)
{
    /* For each pass of an interlaced picture: its first column, and the step to the next. */
    static const uint32_t adam7[][2] = {{0, 8}, {4, 8}, {0, 4}, {2, 4}, {0, 2}, {1, 2}, {0, 1}};
    const struct spng_ihdr *header = &png->header;
    int error = spng_decode_image(png->context, NULL, 0, SPNG_FMT_PNG, SPNG_DECODE_PROGRESSIVE);
    while (error == 0) {
        struct spng_row_info place;
        error = spng_get_row_info(png->context, &place);
        error = error ? error : spng_decode_scanline(png->context, row, size);
        if (error != 0 && error != SPNG_EOI)
            break;
        const uint32_t *pass = adam7[header->interlace_method ? place.pass : 6];
        struct run run = {.x = pass[0], .y = place.row_num, .step = pass[1], .samples = row};
        run.count = (header->width - run.x + run.step - 1) / run.step;
        for (size_t i = header->bit_depth < 8 ? run.count : 0; i-- > 0;)
            row[i] = (unsigned char)packed_value(row, i, header->bit_depth);
        run.stride = header->color_type == SPNG_COLOR_TYPE_INDEXED;
        if (header->color_type != SPNG_COLOR_TYPE_INDEXED)
            page_put(source, page, run);
        else if (!page_put_indices(source, page, run))
            return picture_damaged(source, "an index is not in the palette");
    }
    return succeeded(source, error == SPNG_EOI ? spng_decode_chunks(png->context) : error);
}

static bool read_page(struct source *source, uint64_t index)
{
    struct png *png = source->state;
    const struct meaning *first = &source->meaning;
    const struct meaning *own = &png->meaning;
    if (!read_header(source, png, index) || !read_meaning(source, png) ||
        !check_page(source, index, shape_of(png, index),
                    png->header.color_type == png->first.color_type &&
                        (png->header.bit_depth == png->first.bit_depth || source->palette.colours) &&
                        own->alpha == first->alpha && own->has_key == first->has_key &&
                        memcmp(own->key, first->key, sizeof own->key) == 0))
        return false;
    const struct page page = page_at(source, index, png->frames[index].orientation);
    const size_t size = png->header.width * source_pixel_size(source);
    unsigned char *row = malloc(size);
    const bool read =
        row ? read_rows(source, png, &page, row, size) : FAILED("%s: out of memory", source->input.name);
    free(row);
    return read;
}

static void close_png(void *state)
{
    struct png *png = state;
    spng_ctx_free(png->context);
    free(png->frames);
}

const struct file_reader png_reader = {STARTS_PNG, open_png, read_page, close_png};
