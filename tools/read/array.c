/* The samples of raw and .npy files: in blocks, or by pages where their shape matters. */
#include "common/report.h"
#include "read/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A multiple of every pixel size. Large enough to spread the cost of reading back millions of bins. */
#define BLOCK_SIZE ((size_t)48 << 20)

/* Up to here, every integer is a double. */
#define MAX_EXACT (UINT64_C(1) << 53)

void swap_bytes(unsigned char *bytes, size_t size, size_t sample_size)
{
    for (unsigned char *sample = bytes; sample < bytes + size; sample += sample_size) {
        for (size_t i = 0; i < sample_size / 2; i++) {
            unsigned char first = sample[i];
            sample[i] = sample[sample_size - 1 - i];
            sample[sample_size - 1 - i] = first;
        }
    }
}

bool make_doubles(const struct input *input, char kind, void *samples, size_t count)
{
    for (unsigned char *sample = samples; count-- > 0; sample += sizeof(double)) {
        uint64_t whole = 0;
        memcpy(&whole, sample, sizeof whole);
        const bool negative = kind == 'i' && whole > INT64_MAX;
        whole = negative ? 0 - whole : whole;
        if (whole > MAX_EXACT)
            return FAILED("%s: its 64-bit integers are counted as f64, and %s%" PRIu64
                          " is past the limit of 2^53",
                          input->name, negative ? "-" : "", whole);
        memcpy(sample, &(double){negative ? -(double)whole : (double)whole}, sizeof(double));
    }
    return true;
}

/* From how the file stores them to how the library takes them. */
static bool convert(const struct source *source, void *samples, size_t size)
{
    const struct array_layout *layout = &source->layout;
    if (layout->swap_bytes)
        swap_bytes(samples, size, vkhist_type_size(source->type));
    return !layout->int64_kind ||
           make_doubles(&source->input, layout->int64_kind, samples, size / sizeof(double));
}

/* `total` is the bytes of samples so far. */
static bool check_size(const struct source *source, uint64_t total, bool is_last)
{
    const char *name = source->input.name;
    const struct array_layout *layout = &source->layout;
    if (layout->has_header && total > layout->size)
        return FAILED("%s: goes on after the %" PRIu64 " bytes of its array", name, layout->size);
    if (layout->has_header && is_last && total < layout->size)
        return FAILED("%s: is cut short: it has %" PRIu64 " of its array's %" PRIu64 " bytes", name, total,
                      layout->size);
    return total % source_pixel_size(source) == 0 ||
           FAILED("%s: its %" PRIu64 " bytes are not a multiple of %zu, the size of %" PRIu32 " x %s", name,
                  total, source_pixel_size(source), source->channels, types[source->type].name);
}

/* In Fortran order the channels are not interleaved. */
bool comes_in_blocks(const struct source *source)
{
    return source->reader->read_page == array_read_page && !source->as.needs_shape &&
           !(source->layout.fortran_order && source->channels > 1);
}

bool array_read_block(struct source *source)
{
    unsigned char *block = source->piece.samples ? source->piece.samples : malloc(BLOCK_SIZE);
    size_t size = 0;
    const bool read = block ? input_read(&source->input, block, BLOCK_SIZE, &size)
                            : FAILED("%s: out of memory", source->input.name);
    source->piece = (struct piece){block, NULL, size / source_pixel_size(source), 1, 0, 1, 0};
    return read &&
           check_size(source, source->delivered * source_pixel_size(source) + size, size < BLOCK_SIZE) &&
           convert(source, block, size);
}

/* `first` and `count` are in samples. */
static bool read_samples(const struct source *source, uint64_t first, size_t count, void *to)
{
    const size_t size = vkhist_type_size(source->type);
    if (input_read_at(&source->input, source->layout.start + first * size, to, count * size) != count * size)
        return input_is_intact(&source->input) && FAILED("%s: is cut short", source->input.name);
    return convert(source, to, count * size);
}

/* A page's number, from its number when the first of the axes before the rows varies fastest. */
static uint64_t in_c_order(const struct source *source, uint64_t page)
{
    uint64_t ordered = 0;
    const uint64_t *length = source->layout.lengths;
    for (uint64_t pages = 1; pages < source->images; pages *= *length++) {
        ordered = ordered * *length + page % *length;
        page /= *length;
    }
    return ordered;
}

/* In the file the page varies fastest, then the row, the column and the channel. */
static bool read_fortran_channel(const struct source *source, uint32_t channel)
{
    const vkhist_rect window = source->window;
    const size_t size = vkhist_type_size(source->type);
    const uint64_t column = source->images * source->height;
    const uint64_t start = (channel * source->width + window.x) * column;
    double block[4096];
    uint64_t page = 0;
    uint64_t x = 0;
    uint64_t y = 0;
    for (uint64_t done = 0; done < window.width * column; done += COUNT_OF(block)) {
        const uint64_t left = window.width * column - done;
        const size_t count = left < COUNT_OF(block) ? (size_t)left : COUNT_OF(block);
        if (!read_samples(source, start + done, count, block))
            return false;
        for (size_t i = 0; i < count; i++) {
            const uint64_t pixel =
                (in_c_order(source, page) * window.height + y - window.y) * window.width + x;
            if (y - window.y < window.height)
                memcpy(source->piece.samples + (pixel * source->channels + channel) * size,
                       (const char *)block + i * size, size);
            page = page + 1 < source->images ? page + 1 : 0;
            y = page != 0 ? y : y + 1 < source->height ? y + 1 : 0;
            x += page == 0 && y == 0;
        }
    }
    return true;
}

bool array_read_page(struct source *source, uint64_t index)
{
    bool read = true;
    if (source->layout.fortran_order) {
        /* The piece has all the pages, and they are read with the first. */
        for (uint32_t channel = 0; read && index == 0 && channel < source->channels; channel++)
            read = read_fortran_channel(source, channel);
        return read;
    }
    const vkhist_rect window = source->window;
    const uint64_t rows = window.width == source->width ? window.height : 1;
    for (uint64_t y = 0; read && y < window.height; y += rows) {
        const uint64_t from = (index * source->height + window.y + y) * source->width + window.x;
        const uint64_t to = ((index - source->piece.first_image) * window.height + y) * window.width;
        read = read_samples(source, from * source->channels, (size_t)(rows * window.width * source->channels),
                            source->piece.samples + to * source_pixel_size(source));
    }
    return read;
}

bool array_begin(struct source *source)
{
    if (!source_set_channels(source, source->as.channels ? source->as.channels : 1))
        return false;
    source->meaning.colours = source->channels < 3 ? 1 : 3;
    source->meaning.alpha = source->channels % 2 == 0 ? source->channels - 1 : 0;
    return comes_in_blocks(source) || (input_spool(&source->input, FOR_PAGES) &&
                                       check_size(source, source->input.size - source->layout.start, true));
}

static bool open_raw(struct source *source)
{
    source->type = source->as.type;
    if (!array_begin(source))
        return false;
    if (comes_in_blocks(source))
        return true;
    const uint64_t pixels = source->input.size / source_pixel_size(source);
    source->width = source->as.width ? source->as.width : pixels;
    source->height = source->as.width ? pixels / source->as.width : 1;
    source->images = 1;
    return source->width * source->height == pixels ||
           FAILED("%s: its %" PRIu64 " pixels are not whole rows of --width %" PRIu64, source->input.name,
                  pixels, source->width);
}

const struct file_reader raw_reader = {.open = open_raw, .read_page = array_read_page};
