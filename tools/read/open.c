/* Finds a file's format, and starts the reader for it. */
#include "common/paths.h"
#include "common/report.h"
#include "read/depth.h"
#include "read/formats.h"
#include "read/read.h"
#include "read/text/unicode.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct {
    const char *signature;
    size_t signature_size;
    picture_decoder *decode;
} picture_formats[] = {
    {"\x89PNG", 4, png_decode}, {"\xff\xd8\xff", 3, jpeg_decode}, {"v/1\x01", 4, exr_decode},
    {"II*\0", 4, tiff_decode},  {"MM\0*", 4, tiff_decode},        {"II+\0", 4, tiff_decode},
    {"MM\0+", 4, tiff_decode},
};

static const char *const text_extensions[] = {"csv", "tsv", "txt", NULL};
static const char *const other_extensions[] = {"png", "jpg", "jpeg", "tif", "tiff", "exr", "npy", NULL};

/* A named file is mapped, so that a picture past the limit is refused by its header alone. */
static bool decode_picture(struct source *source, picture_decoder *decode)
{
    const unsigned char *mapped = input_map(&source->input);
    if (mapped) {
        const bool decoded = decode(source, mapped, (size_t)source->input.size);
        input_unmap(&source->input, mapped);
        return decoded;
    }
    const struct input_limits limits = {.of_what = "a picture from a pipe", .size = MAX_WHOLE_SIZE};
    unsigned char *bytes = NULL;
    size_t size = 0;
    const bool decoded = input_read_all(&source->input, limits, &bytes, &size) && decode(source, bytes, size);
    free(bytes);
    return decoded;
}

static bool open_by_signature(struct source *source, const char *path)
{
    const struct input *input = &source->input;
    picture_decoder *decode = NULL;
    for (size_t i = 0; i < COUNT_OF(picture_formats); i++) {
        if (input_starts_with(input, picture_formats[i].signature, picture_formats[i].signature_size))
            decode = picture_formats[i].decode;
    }
    const bool is_npy = input_starts_with(input, "\x93NUMPY", 6);
    if ((decode || is_npy) && source->as.column_count != 0)
        return FAILED("%s: is not text, so it has no %s", input->name, source->as.column_flag);
    if (decode)
        return decode_picture(source, decode);
    if (is_npy)
        return npy_begin(source);
    if (input->head_size == 0)
        return FAILED("%s: is empty", input->name);
    if (has_any_extension(path, text_extensions) ||
        ((source->as.encoding || looks_like_text(input)) && !has_any_extension(path, other_extensions)))
        return csv_read(source);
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
        return state_depth(source);
    if (!open_by_signature(source, path) || !state_depth(source))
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
    /* In Fortran order the channels are not interleaved, so such an array cannot be streamed. */
    return !source->layout.fortran_order || source->channels == 1 || source_make_whole(source);
}
