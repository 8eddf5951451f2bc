#include "read/source.h"

#include "read/formats.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>

/* A multiple of every pixel size. Large enough to spread the cost of reading back millions of bins. */
#define BLOCK_SIZE ((size_t)48 << 20)

static bool open_picture(struct source *source,
                         bool (*decode)(struct source *, const unsigned char *, size_t))
{
    unsigned char *bytes = NULL;
    size_t size = 0;
    bool decoded = input_read_all(&source->input, &bytes, &size) && decode(source, bytes, size);
    free(bytes);
    return decoded;
}

static bool open_by_signature(struct source *source)
{
    const struct input *input = &source->input;
    if (input_starts_with(input, "\x89PNG"))
        return open_picture(source, png_decode);
    if (input_starts_with(input, "\xff\xd8\xff"))
        return open_picture(source, jpeg_decode);
    if (input_starts_with(input, "\x93NUMPY"))
        return npy_begin(source);
    if (input->head_size == 0)
        return FAILED("%s: is empty", input->name);
    return FAILED("%s: is not PNG, JPEG or .npy; raw samples need --type and another extension than those",
                  input->name);
}

bool source_open(struct source *source, const char *path, const struct options *options)
{
    static const char *const plain[] = {"value"};
    static const char *const numbered[] = {"ch0", "ch1", "ch2", "ch3"};
    *source = (struct source){
        .type = options->type,
        .channels = options->channels ? options->channels : 1,
        .names = options->channels > 1 ? numbered : plain,
    };
    if (!input_open(&source->input, path))
        return false;
    source->size = source->input.size;

    /* Raw samples may begin with any signature, so with --type only the name can tell another format. */
    if (options->has_type && !has_extension(path, "png") && !has_extension(path, "jpg") &&
        !has_extension(path, "jpeg") && !has_extension(path, "npy"))
        return true;
    if (!open_by_signature(source))
        return false;
    if (options->has_type && source->type != options->type)
        return FAILED("%s: holds %s samples, not --type %s", path, type_name(source->type),
                      type_name(options->type));
    if (options->channels && source->channels != options->channels)
        return FAILED("%s: has %" PRIu32 " channels, not --channels %" PRIu32, source->input.name,
                      source->channels, options->channels);
    return true;
}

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

static bool read_block(struct source *source, struct block *block)
{
    const char *name = source->input.name;
    if (!source->buffer)
        source->buffer = malloc(BLOCK_SIZE);
    if (!source->buffer)
        return FAILED("%s: out of memory", name);
    block->samples = source->buffer;
    if (!input_read(&source->input, source->buffer, BLOCK_SIZE, &block->size))
        return false;

    uint64_t total = source->delivered + block->size;
    if (source->size_is_promised && total > source->size)
        return FAILED("%s: goes on after the %" PRIu64 " bytes of its array", name, source->size);
    if (source->size_is_promised && block->size < BLOCK_SIZE && total < source->size)
        return FAILED("%s: is cut short: it has %" PRIu64 " of its array's %" PRIu64 " bytes", name, total,
                      source->size);
    if (block->size % source_pixel_size(source) != 0)
        return FAILED("%s: its %" PRIu64 " bytes are not a multiple of %zu, the size of %" PRIu32 " x %s",
                      name, total, source_pixel_size(source), source->channels, type_name(source->type));
    if (source->swap_bytes)
        swap_bytes(source->buffer, block->size, type_size(source->type));
    return true;
}

bool source_next(struct source *source, struct block *block)
{
    if (source->width != 0) {
        uint64_t left = source->size - source->delivered;
        *block =
            (struct block){source->buffer + source->delivered, left < BLOCK_SIZE ? (size_t)left : BLOCK_SIZE};
    } else if (!read_block(source, block)) {
        return false;
    }
    source->delivered += block->size;
    return true;
}

void source_close(struct source *source)
{
    input_close(&source->input);
    free(source->buffer);
    source->buffer = NULL;
}
