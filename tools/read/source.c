#include "read/source.h"

#include "common/paths.h"
#include "common/report.h"
#include "read/formats.h"
#include "read/text/encoding.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_TEXT_SIZE (UINT64_C(1) << 33)

/* 256 bytes for each of a spreadsheet's columns. */
#define MAX_LINE_SIZE (4 << 20)

void name_channels(struct source *source, const char *names)
{
    for (size_t channel = 0; *names; channel++) {
        const size_t length = strcspn(names, " ");
        snprintf(source->names[channel], MAX_NAME_SIZE, "%.*s", (int)length, names);
        names += length + (names[length] == ' ');
    }
}

bool source_allocate(struct source *source, uint64_t width, uint64_t height, uint64_t images)
{
    source->width = width;
    source->height = height;
    source->images = images;
    source->size = source_pixels(source) * source_pixel_size(source);
    source->is_whole = true;
    source->buffer = calloc((size_t)source_pixels(source) + 1, source_pixel_size(source));
    return source->buffer ||
           FAILED("%s: out of memory for %" PRIu64 " pixels", source->input.name, source_pixels(source));
}

static bool decode_whole(struct source *source, file_decoder *decode, struct input_limits limits)
{
    unsigned char *bytes = NULL;
    size_t size = 0;
    bool decoded = input_read_all(&source->input, limits, &bytes, &size) && decode(source, bytes, size);
    free(bytes);
    return decoded;
}

/* Mapped, so that a picture past the limit is refused by its header alone. */
static bool decode_picture(struct source *source, file_decoder *decode)
{
    const unsigned char *bytes = input_map(&source->input);
    if (!bytes)
        return decode_whole(
            source, decode,
            (struct input_limits){.of_what = "a picture from a pipe", .size = MAX_WHOLE_SIZE});
    const bool decoded = decode(source, bytes, (size_t)source->input.size);
    input_unmap(&source->input, bytes);
    return decoded;
}

static bool has_any_extension(const char *path, const char *const *extensions)
{
    while (*extensions && !has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

static const char *const text_extensions[] = {"csv", "tsv", "txt", NULL};
static const char *const other_extensions[] = {"png", "jpg", "jpeg", "tif", "tiff", "exr", "npy", NULL};

#define STARTS_WITH(input, signature) input_starts_with(input, signature, sizeof(signature) - 1)

static bool open_by_signature(struct source *source, const char *path)
{
    const struct input *input = &source->input;
    file_decoder *decode = NULL;
    if (STARTS_WITH(input, "\x89PNG"))
        decode = png_decode;
    else if (STARTS_WITH(input, "\xff\xd8\xff"))
        decode = jpeg_decode;
    else if (STARTS_WITH(input, "II*\0") || STARTS_WITH(input, "MM\0*") || STARTS_WITH(input, "II+\0") ||
             STARTS_WITH(input, "MM\0+"))
        decode = tiff_decode;
    else if (STARTS_WITH(input, "v/1\x01"))
        decode = exr_decode;
    if ((decode || STARTS_WITH(input, "\x93NUMPY")) && source->as.column_count != 0)
        return FAILED("%s: is not text, so it has no %s", input->name, source->as.column_flag);
    if (decode)
        return decode_picture(source, decode);
    if (STARTS_WITH(input, "\x93NUMPY"))
        return npy_begin(source);
    if (input->head_size == 0)
        return FAILED("%s: is empty", input->name);
    if (has_any_extension(path, text_extensions) ||
        (may_be_text(input->head, input->head_size) && !has_any_extension(path, other_extensions)))
        return decode_whole(source, csv_decode, (struct input_limits){"text", MAX_TEXT_SIZE, MAX_LINE_SIZE});
    return FAILED("%s: is not PNG, JPEG, TIFF, OpenEXR, .npy or text; raw samples need %s and another "
                  "extension than those",
                  input->name, source->as.type_flag);
}

bool source_open(struct source *source, const char *path, const struct read_as *as)
{
    *source = (struct source){.as = *as, .type = as->type, .channels = as->channels ? as->channels : 1};
    name_channels(source, as->channels > 1 ? NUMBERED_CHANNELS : "value");
    if (!input_open(&source->input, path))
        return false;
    source->size = source->input.size;

    /* Raw samples may begin with any signature, so with a type only the name can tell another format. */
    if (as->has_type && as->column_count == 0 && !has_any_extension(path, text_extensions) &&
        !has_any_extension(path, other_extensions))
        return true;
    if (!open_by_signature(source, path))
        return false;
    const char *name = source->input.name;
    if (as->has_type && source->type != as->type)
        return FAILED("%s: holds %s samples, not %s %s", name, types[source->type].name, as->type_flag,
                      types[as->type].name);
    if (as->channels && source->channels != as->channels)
        return FAILED("%s: has %" PRIu32 " channels, not --channels %" PRIu32, name, source->channels,
                      as->channels);
    if (as->width && source->width != as->width)
        return FAILED("%s: is %" PRIu64 " wide, not --width %" PRIu64, name, source->width, as->width);
    /* Its channels are not interleaved. */
    return !source->form.fortran_order || source->channels == 1 || source_make_whole(source);
}

bool source_has_alpha(const struct source *source)
{
    return source->is_picture && strcmp(source->names[source->channels - 1], "A") == 0;
}

bool source_make_whole(struct source *source)
{
    return source->is_whole || array_read_whole(source);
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

bool source_next(struct source *source, struct block *block)
{
    if (source->is_whole) {
        uint64_t left = source->size - source->delivered;
        *block =
            (struct block){source->buffer + source->delivered, left < BLOCK_SIZE ? (size_t)left : BLOCK_SIZE};
    } else if (!array_read_block(source, block)) {
        return false;
    }
    source->delivered += block->size;
    return true;
}

void source_close(struct source *source)
{
    input_close(&source->input);
    free(source->buffer);
    free(source->look.profile);
    source->buffer = source->look.profile = NULL;
}
