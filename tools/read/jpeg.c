/* JPEG, as libjpeg-turbo decodes it by default: grey, RGB or CMYK. */
#include "common/report.h"
#include "read/formats.h"

#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan goes over the whole picture, however few bytes it has. Encoders write about ten. */
#define MAX_SCANS 500

struct errors {
    struct jpeg_error_mgr manager;
    struct jpeg_progress_mgr progress;
    jmp_buf exit;
};

static void on_error(j_common_ptr decoder)
{
    longjmp(((struct errors *)decoder->err)->exit, 1);
}

/* After most warnings the decoder makes pixels up, and those must not be counted. */
static void on_message(j_common_ptr decoder, int level)
{
    int code = decoder->err->msg_code;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM && code != JWRN_BOGUS_ICC)
        on_error(decoder);
}

static void on_progress(j_common_ptr decoder)
{
    if (((j_decompress_ptr)decoder)->input_scan_number > MAX_SCANS)
        on_error(decoder);
}

static void read_appearance(struct jpeg_decompress_struct *decoder, struct appearance *appearance)
{
    static const char exif[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = decoder->marker_list; marker; marker = marker->next) {
        if (marker->data_length > sizeof exif && memcmp(marker->data, exif, sizeof exif) == 0)
            appearance->orientation =
                exif_orientation(marker->data + sizeof exif, marker->data_length - sizeof exif);
    }
    unsigned size = 0;
    jpeg_read_icc_profile(decoder, &appearance->profile, &size);
    appearance->profile_size = size;
}

static bool decode(struct source *source, struct jpeg_decompress_struct *decoder, const unsigned char *bytes,
                   size_t size)
{
    jpeg_create_decompress(decoder);
    decoder->progress = &((struct errors *)decoder->err)->progress;
    decoder->progress->progress_monitor = on_progress;
    jpeg_mem_src(decoder, bytes, (unsigned long)size);
    jpeg_save_markers(decoder, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_save_markers(decoder, JPEG_APP0 + 2, UINT16_MAX);
    jpeg_read_header(decoder, TRUE);
    read_appearance(decoder, &source->appearance);
    if (decoder->out_color_space == JCS_UNKNOWN)
        return FAILED("%s: a JPEG of %d components is not grey, RGB or CMYK", source->input.name,
                      decoder->num_components);
    source->type = VKHIST_U8;
    source->channels = (uint32_t)decoder->num_components;
    if (!picture_begin(source, decoder->image_width, decoder->image_height, 1))
        return false;
    if (decoder->out_color_space == JCS_CMYK)
        name_channels(source, "C M Y K");

    jpeg_start_decompress(decoder);
    while (decoder->output_scanline < source->height) {
        JSAMPROW row = source->buffer + (size_t)decoder->output_scanline * source->width * source->channels;
        jpeg_read_scanlines(decoder, &row, 1);
    }
    jpeg_finish_decompress(decoder);
    return true;
}

/* Apart from its caller, so that no local of the function that calls setjmp changes before the jump. */
static bool try_decode(struct source *source, struct jpeg_decompress_struct *decoder,
                       const unsigned char *bytes, size_t size)
{
    if (setjmp(((struct errors *)decoder->err)->exit) == 0)
        return decode(source, decoder, bytes, size);
    if (decoder->input_scan_number > MAX_SCANS)
        return FAILED("%s: is past the limit of %d scans in a JPEG", source->input.name, MAX_SCANS);
    char cause[JMSG_LENGTH_MAX];
    decoder->err->format_message((j_common_ptr)decoder, cause);
    return FAILED("%s: damaged or unsupported JPEG: %s", source->input.name, cause);
}

bool jpeg_decode(struct source *source, const unsigned char *bytes, size_t size)
{
    struct errors errors;
    struct jpeg_decompress_struct decoder = {.err = jpeg_std_error(&errors.manager)};
    errors.manager.error_exit = on_error;
    errors.manager.emit_message = on_message;
    bool decoded = try_decode(source, &decoder, bytes, size);
    jpeg_destroy_decompress(&decoder);
    return decoded;
}
