/* Delivers a source's samples, in blocks or whole. Raw and .npy files are read only now. */
#include "common/report.h"
#include "read/read.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A multiple of every pixel size. Large enough to spread the cost of reading back millions of bins. */
#define BLOCK_SIZE ((size_t)48 << 20)

/* Up to here, every integer is a double. */
#define MAX_EXACT (UINT64_C(1) << 53)

static void swap_bytes(unsigned char *bytes, size_t size, size_t sample_size)
{
    for (unsigned char *sample = bytes; sample < bytes + size; sample += sample_size) {
        for (size_t i = 0; i < sample_size / 2; i++) {
            unsigned char first = sample[i];
            sample[i] = sample[sample_size - 1 - i];
            sample[sample_size - 1 - i] = first;
        }
    }
}

static bool make_doubles(const struct source *source, size_t size)
{
    for (unsigned char *sample = source->buffer; sample < source->buffer + size; sample += sizeof(double)) {
        uint64_t whole = 0;
        memcpy(&whole, sample, sizeof whole);
        const bool negative = source->layout.int64_kind == 'i' && whole > INT64_MAX;
        whole = negative ? 0 - whole : whole;
        if (whole > MAX_EXACT)
            return FAILED("%s: its 64-bit integers are counted as f64, and %s%" PRIu64
                          " is past the limit of 2^53",
                          source->input.name, negative ? "-" : "", whole);
        memcpy(sample, &(double){negative ? -(double)whole : (double)whole}, sizeof(double));
    }
    return true;
}

/* Checks the next `size` bytes of the file, which are in the buffer, and converts them for the library. */
static bool accept(struct source *source, size_t size, bool is_last)
{
    const char *name = source->input.name;
    const uint64_t total = source->delivered + size;
    if (source->layout.size_is_declared && total > source->size)
        return FAILED("%s: goes on after the %" PRIu64 " bytes of its array", name, source->size);
    if (source->layout.size_is_declared && is_last && total < source->size)
        return FAILED("%s: is cut short: it has %" PRIu64 " of its array's %" PRIu64 " bytes", name, total,
                      source->size);
    if (size % source_pixel_size(source) != 0)
        return FAILED("%s: its %" PRIu64 " bytes are not a multiple of %zu, the size of %" PRIu32 " x %s",
                      name, total, source_pixel_size(source), source->channels, types[source->type].name);
    if (source->layout.swap_bytes)
        swap_bytes(source->buffer, size, vkhist_type_size(source->type));
    return !source->layout.int64_kind || make_doubles(source, size);
}

static bool read_block(struct source *source, struct block *block)
{
    if (!source->buffer)
        source->buffer = malloc(BLOCK_SIZE);
    if (!source->buffer)
        return FAILED("%s: out of memory", source->input.name);
    block->samples = source->buffer;
    return input_read(&source->input, source->buffer, BLOCK_SIZE, &block->size) &&
           accept(source, block->size, block->size < BLOCK_SIZE);
}

bool source_next(struct source *source, struct block *block)
{
    if (source->is_whole) {
        uint64_t left = source->size - source->delivered;
        *block =
            (struct block){source->buffer + source->delivered, left < BLOCK_SIZE ? (size_t)left : BLOCK_SIZE};
    } else if (!read_block(source, block)) {
        return false;
    }
    source->delivered += block->size;
    return true;
}

static bool make_c_order(struct source *source)
{
    const struct array_layout *layout = &source->layout;
    const size_t size = vkhist_type_size(source->type);
    unsigned char *ordered = malloc((size_t)source->size + 1);
    if (!ordered)
        return FAILED("%s: out of memory", source->input.name);
    size_t steps[MAX_DIMENSIONS];
    uint64_t index[MAX_DIMENSIONS] = {0};
    for (unsigned d = 0; d < layout->dimensions; d++)
        steps[d] = d == 0 ? size : steps[d - 1] * (size_t)layout->lengths[d - 1];
    size_t from = 0;
    for (size_t to = 0; to < source->size; to += size) {
        memcpy(ordered + to, source->buffer + from, size);
        for (unsigned d = layout->dimensions; d-- > 0;) {
            from += steps[d];
            if (++index[d] < layout->lengths[d])
                break;
            from -= steps[d] * (size_t)layout->lengths[d];
            index[d] = 0;
        }
    }
    free(source->buffer);
    source->buffer = ordered;
    return true;
}

bool source_make_whole(struct source *source)
{
    if (source->is_whole)
        return true;
    size_t size = 0;
    const struct input_limits limits = {.of_what = "an array that must be read whole",
                                        .size = MAX_WHOLE_SIZE};
    if (!input_read_all(&source->input, limits, &source->buffer, &size) || !accept(source, size, true))
        return false;
    source->size = size;
    source->is_whole = true;
    if (source->layout.size_is_declared)
        return !source->layout.fortran_order || make_c_order(source);

    const uint64_t pixels = size / source_pixel_size(source);
    source->width = source->as.width ? source->as.width : pixels;
    source->height = source->as.width ? pixels / source->as.width : 1;
    source->images = 1;
    return source_pixels(source) == pixels ||
           FAILED("%s: its %" PRIu64 " pixels are not whole rows of --width %" PRIu64, source->input.name,
                  pixels, source->width);
}

bool source_mark(struct source *source)
{
    return source->is_whole || input_mark(&source->input);
}

bool source_rewind(struct source *source)
{
    source->delivered = 0;
    return source->is_whole || input_rewind(&source->input);
}
