/* Gives libtiff the file's bytes, and tells its complaints about damage from those about style. */
#include "common/report.h"
#include "read/tiff/tiff.h"

#include <string.h>

static tmsize_t on_read(thandle_t handle, void *to, tmsize_t size)
{
    struct tiff *tiff = handle;
    const size_t got = input_read_at(tiff->input, tiff->at + tiff->shift, to, (size_t)size);
    tiff->at += got;
    if (got != 0 && tiff->at > tiff->reach)
        tiff->reach = tiff->at;
    /* libtiff takes a directory whose link to the next is cut off as the last. */
    tiff->is_cut_short =
        tiff->is_cut_short || (got < (size_t)size && tiff->at + tiff->shift == tiff->input->size);
    return (tmsize_t)got;
}

static toff_t on_size(thandle_t handle)
{
    const struct tiff *tiff = handle;
    return tiff->input->size - tiff->shift;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
    struct tiff *tiff = handle;
    tiff->at = offset + (whence == SEEK_CUR ? tiff->at : whence == SEEK_END ? on_size(handle) : 0);
    return tiff->at;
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
    /* libtiff goes on after a bad value, unless another error follows. */
    if (!tiff->error[0] || strstr(tiff->error, "Bad value"))
        vsnprintf(tiff->error, sizeof tiff->error, format, arguments);
    return 1;
}

static bool has_any(const char *message, const char *const *words)
{
    while (*words && !strstr(message, *words))
        words++;
    return *words != NULL;
}

/* After most warnings from a decoder, it makes pixels up. */
static int on_warning(TIFF *handle, void *user, const char *module, const char *format, va_list arguments)
{
    static const char *const harmless[] = {"Old-style LZW",
                                           "not terminated with EOI",
                                           "JPEG strip size exceeds expected dimensions",
                                           "progressive mode",
                                           "Invalid SOS parameters",
                                           "old-style JPEG",
                                           "ubsampling",
                                           NULL};
    static const char *const needed_tags[] = {"ImageDescription",
                                              "ColorMap",
                                              "ExtraSamples",
                                              "ICC Profile",
                                              "42113",
                                              "GDALNoDataValue",
                                              "33629",
                                              NULL};
    (void)handle;
    (void)module;
    struct tiff *tiff = user;
    char message[sizeof tiff->error];
    vsnprintf(message, sizeof message, format, arguments);
    tiff->lacks_extra_samples = tiff->lacks_extra_samples || strstr(message, "Defining non-color channels");
    tiff->has_looped = tiff->has_looped || strstr(message, "IFD looping");
    tiff->lacks_segments =
        tiff->lacks_segments ||
        (strstr(message, "Incorrect count") && (strstr(message, "Offsets") || strstr(message, "ByteCounts")));
    if (tiff->is_decoding && !tiff->error[0] && !has_any(message, harmless))
        memcpy(tiff->error, message, sizeof message);
    tiff->is_cut_short = tiff->is_cut_short || (strstr(message, "IO error") && has_any(message, needed_tags));
    return 1;
}

bool tiff_damaged(const struct source *source, const struct tiff *tiff)
{
    return picture_damaged(source, tiff->is_cut_short || !tiff->error[0] ? "it is cut short" : tiff->error);
}

bool tiff_open_handle(struct source *source, struct tiff *tiff)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return FAILED("%s: out of memory", source->input.name);
    tiff->input = &source->input;
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, tiff);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, tiff);
    /* libtiff never writes in this mode, but wants a function for that: hence on_read twice. */
    tiff->handle = TIFFClientOpenExt("TIFF", "rm", tiff, on_read, on_read, on_seek, on_close, on_size, NULL,
                                     NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff->handle ? tiff_go_to(source, tiff, TIFFCurrentDirOffset(tiff->handle))
                        : tiff_damaged(source, tiff);
}

/* An error that libtiff itself goes on after is in a tag that can be done without, such as an Orientation of
 * 0. */
bool tiff_go_to(const struct source *source, struct tiff *tiff, uint64_t offset)
{
    const bool is_there = offset == TIFFCurrentDirOffset(tiff->handle);
    tiff->has_looped = false;
    tiff->lacks_extra_samples = tiff->lacks_extra_samples && is_there;
    tiff->lacks_segments = tiff->lacks_segments && is_there;
    if (!(is_there ||
          (offset ? TIFFSetSubDirectory(tiff->handle, offset) : TIFFReadDirectory(tiff->handle))) ||
        tiff->is_cut_short)
        return !(offset == 0 && tiff->has_looped) && tiff_damaged(source, tiff);
    tiff->error[0] = 0;
    /* LogLuv is a compression of floats: of X, Y and Z, or of luminance alone. */
    const uint16_t compression = tiff_short(tiff, TIFFTAG_COMPRESSION);
    if (compression == COMPRESSION_SGILOG || compression == COMPRESSION_SGILOG24)
        TIFFSetField(tiff->handle, TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
    return true;
}

uint16_t tiff_short(const struct tiff *tiff, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff->handle, tag, &value);
    return value;
}

const void *tiff_private_tag(const struct tiff *tiff, uint32_t tag, uint32_t *count)
{
    const TIFFField *field = TIFFFindField(tiff->handle, tag, TIFF_ANY);
    const void *value = NULL;
    *count = 0;
    if (field && !TIFFFieldPassCount(field) && TIFFFieldDataType(field) == TIFF_ASCII)
        TIFFGetField(tiff->handle, tag, &value);
    else if (field && TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        TIFFGetField(tiff->handle, tag, count, &value);
    return value;
}
