/* Finds a file's format, starts the reader for it, and holds the file to the flags. */
#include "common/paths.h"
#include "common/report.h"
#include "read/depth.h"
#include "read/formats.h"
#include "read/read.h"
#include "read/signature.h"
#include "read/text/unicode.h"

#include <inttypes.h>

static const char *const text_extensions[] = {"csv", "tsv", "txt", NULL};
static const char *const other_extensions[] = {"png", "jpg", "jpeg", "tif", "tiff",
                                               "exr", "npy", "y4m",  NULL};

static const struct file_reader *const readers[] = {
    [STARTS_PNG] = &png_reader, [STARTS_JPEG] = &jpeg_reader, [STARTS_TIFF] = &tiff_reader,
    [STARTS_EXR] = &exr_reader, [STARTS_NPY] = &npy_reader,   [STARTS_Y4M] = &y4m_reader};

static const struct file_reader *find_reader(const struct source *source, const char *path)
{
    const struct input *input = &source->input;
    const struct read_as *as = &source->as;
    const enum signature signature = signature_of(input->head, input->head_size);
    const struct file_reader *by_signature = readers[signature];
    const bool is_named_text = has_any_extension(path, text_extensions);
    const bool is_named_other = has_any_extension(path, other_extensions);
    if (as->has_type && as->column_count == 0 && !is_named_text && !is_named_other) {
        if (is_named_raw(path) || !is_surely(signature, input))
            return &raw_reader;
        report("%s: is %s, not raw samples; drop %s, or name it .raw to count its bytes", input->name,
               signature_name(signature), as->type_flag);
    } else if (by_signature && as->column_count != 0) {
        report("%s: is not text, so it has no %s", input->name, as->column_flag);
    } else if (by_signature) {
        return by_signature;
    } else if (input->head_size == 0) {
        report("%s: is empty", input->name);
    } else if (is_named_text || ((as->encoding || looks_like_text(input)) && !is_named_other)) {
        return &table_reader;
    } else if (is_not_dicom(input)) {
        report("%s: is not PNG, JPEG, TIFF, OpenEXR, Y4M, .npy or text; raw samples need %s and another "
               "extension than those",
               input->name, as->type_flag);
    }
    return NULL;
}

static void override_nodata(struct source *source)
{
    struct meaning *meaning = &source->meaning;
    if (source->as.nodata != NODATA_DECLARED) {
        meaning->has_nodata = source->as.nodata == NODATA_GIVEN;
        meaning->nodata = source->as.nodata_value;
        meaning->has_validity = false;
    }
    /* A piece has a palette's colours, and no longer its indices. */
    meaning->has_validity = meaning->has_validity || (meaning->has_nodata && source->palette.colours);
}

bool source_open(struct source *source, const char *path, const struct read_as *as)
{
    *source = (struct source){.as = *as};
    if (!input_open(&source->input, path))
        return false;
    source->reader = find_reader(source, path);
    if (!source->reader || !source->reader->open(source) || !state_depth(source))
        return false;
    override_nodata(source);
    source->window = (vkhist_rect){0, 0, source->width, source->height};
    const char *name = source->input.name;
    if (as->has_type && source->type != as->type)
        return FAILED("%s: holds %s samples, not %s %s", name, types[source->type].name, as->type_flag,
                      types[as->type].name);
    if (as->channels && source->channels != as->channels)
        return FAILED("%s: has %" PRIu32 " channels, not --channels %" PRIu32, name, source->channels,
                      as->channels);
    return !as->width || source->reader == &raw_reader || source->width == as->width ||
           FAILED("%s: is %" PRIu64 " wide, not --width %" PRIu64, name, source->width, as->width);
}
