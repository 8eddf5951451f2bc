/* JPEG, as libjpeg-turbo decodes it by default: grey, RGB or CMYK. Several, one after another, are the
 * source's pages, unless they are attached to the one before as its previews and gain maps. */
#include "common/paths.h"
#include "common/report.h"
#include "read/picture/exif.h"
#include "read/picture/picture.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan goes over the whole picture, however few bytes it has. Encoders write about ten. */
#define MAX_SCANS 500

#define MARKER 0xff

struct jpeg {
    struct jpeg_decompress_struct decoder;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf exit;
    const struct input *input;
    uint64_t *starts; /* of the pages */
};

static void on_error(j_common_ptr decoder)
{
    longjmp(((struct jpeg *)decoder)->exit, 1);
}

/* Whether the bytes that libjpeg has just skipped can be no lost part of a scan: before the first, or zeros.
 */
static bool skipped_padding(const struct jpeg *jpeg)
{
    const uint64_t offset = input_offset(jpeg->input);
    const uint64_t skipped = (unsigned)jpeg->errors.msg_parm.i[0];
    bool is_padding = input_seek(jpeg->input, offset - jpeg->decoder.src->bytes_in_buffer - skipped);
    for (uint64_t i = 0; is_padding && i < skipped; i++)
        is_padding = getc(jpeg->input->file) == 0;
    return input_seek(jpeg->input, offset) && (is_padding || jpeg->decoder.input_scan_number == 0);
}

/* After most warnings the decoder makes pixels up, and those must not be counted. */
static void on_message(j_common_ptr decoder, int level)
{
    const int code = decoder->err->msg_code;
    const bool is_harmless = level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                             code == JWRN_BOGUS_ICC || code == JWRN_NOT_SEQUENTIAL ||
                             (code == JWRN_EXTRANEOUS_DATA && skipped_padding((struct jpeg *)decoder));
    if (!is_harmless)
        on_error(decoder);
}

static void on_progress(j_common_ptr decoder)
{
    if (((j_decompress_ptr)decoder)->input_scan_number > MAX_SCANS)
        on_error(decoder);
}

static void read_header(struct jpeg *jpeg, uint64_t start)
{
    struct jpeg_decompress_struct *decoder = &jpeg->decoder;
    jpeg_abort_decompress(decoder);
    input_seek(jpeg->input, start);
    jpeg_stdio_src(decoder, jpeg->input->file);
    jpeg_read_header(decoder, TRUE);
}

/* What follows `label` in the first segment that starts with it. */
static struct exif segment_after(const struct jpeg *jpeg, const char *label, size_t size)
{
    for (jpeg_saved_marker_ptr marker = jpeg->decoder.marker_list; marker; marker = marker->next) {
        if (marker->data_length > size && memcmp(marker->data, label, size) == 0)
            return (struct exif){marker->data + size, marker->data_length - size};
    }
    return (struct exif){0};
}

static struct exif exif_of(const struct jpeg *jpeg)
{
    return segment_after(jpeg, "Exif\0", 6);
}

static struct page_shape shape_of(const struct jpeg *jpeg)
{
    return (struct page_shape){jpeg->decoder.image_width, jpeg->decoder.image_height,
                               exif_integer(exif_of(jpeg), EXIF_ORIENTATION)};
}

/* Returns the offset after the marker that ends the picture, or the input's end. Within a scan, 0xff is
 * followed by 0 or a restart marker. */
static uint64_t find_end(const struct input *input, uint64_t start)
{
    FILE *file = input->file;
    input_seek(input, start);
    for (int byte = 0; byte != EOF && byte != JPEG_EOI;) {
        while (byte != EOF && byte != MARKER)
            byte = getc_unlocked(file);
        while (byte == MARKER)
            byte = getc_unlocked(file);
        if (byte >= 0xc0 && (byte < JPEG_RST0 || byte > JPEG_EOI)) {
            unsigned char length[2] = {0};
            if (fread(length, 2, 1, file) != 1 ||
                !input_seek(input, input_offset(input) + packed_value(length, 0, 16) - 2))
                return input->size;
        }
    }
    return input_offset(input);
}

/* With no index to say so, a picture is attached if it is smaller than the one before and has no Exif, and
 * that one is a photo: by its Exif, by XMP, which lists the gain map of Android's phones, or by the file's
 * name. */
static bool find_pages(struct source *source, struct jpeg *jpeg)
{
    static const char xmp[] = "http://ns.adobe.com/xap/1.0/";
    static const char *const photo_extensions[] = {"jpg", "jpeg", NULL};
    enum signature next = source->reader->signature;
    uint32_t attachments = 0;
    uint64_t parents_pixels = 0;
    for (uint64_t at = 0; next == source->reader->signature; next = next_picture(source, &at)) {
        if (attachments != 0) {
            attachments--;
            at = find_end(jpeg->input, at);
            continue;
        }
        read_header(jpeg, at);
        const uint64_t pixels = (uint64_t)jpeg->decoder.image_width * jpeg->decoder.image_height;
        if (pixels >= parents_pixels || exif_of(jpeg).size != 0) {
            if (!make_room(source, (void **)&jpeg->starts, (size_t)source->images, sizeof *jpeg->starts))
                return false;
            jpeg->starts[source->images++] = at;
            attachments = mpf_attachments(segment_after(jpeg, "MPF", 4));
            const bool is_photo = has_any_extension(source->input.name, photo_extensions) ||
                                  exif_of(jpeg).size != 0 || segment_after(jpeg, xmp, sizeof xmp).size != 0;
            parents_pixels = attachments == 0 && is_photo ? pixels : 0;
        }
        at = find_end(jpeg->input, at);
    }
    return check_next_picture(source, next);
}

static void read_look(struct source *source, struct jpeg *jpeg)
{
    struct jpeg_decompress_struct *decoder = &jpeg->decoder;
    const struct exif exif = exif_of(jpeg);
    const unsigned orientation = shape_of(jpeg).orientation;
    keep_resolution(source, exif_fraction(exif, EXIF_X_RESOLUTION), exif_fraction(exif, EXIF_Y_RESOLUTION),
                    tiff_unit(exif_integer(exif, EXIF_RESOLUTION_UNIT)), orientation);
    /* JFIF's units are TIFF's less one. Square pixels of no size say nothing. */
    if (decoder->density_unit != 0 || decoder->X_density != decoder->Y_density)
        keep_resolution(source, decoder->X_density, decoder->Y_density, tiff_unit(decoder->density_unit + 1U),
                        orientation);
    unsigned size = 0;
    jpeg_read_icc_profile(decoder, &source->look.profile, &size);
    source->look.profile_size = size;
}

static bool begin(struct source *source, uint64_t first)
{
    struct jpeg *jpeg = source->state;
    struct jpeg_decompress_struct *decoder = &jpeg->decoder;
    jpeg_create_decompress(decoder);
    jpeg->progress.progress_monitor = on_progress;
    decoder->progress = &jpeg->progress;
    jpeg_save_markers(decoder, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_save_markers(decoder, JPEG_APP0 + 2, UINT16_MAX);
    read_header(jpeg, first);
    if (decoder->out_color_space == JCS_UNKNOWN)
        return FAILED("%s: a JPEG of %d components is not grey, RGB or CMYK", source->input.name,
                      decoder->num_components);
    const uint32_t channels = (uint32_t)decoder->num_components;
    source->type = VKHIST_U8;
    source->meaning = (struct meaning){.colours = channels == 4 ? 0 : channels, .is_lossy = true};
    if (!picture_begin(source, shape_of(jpeg), channels))
        return false;
    name_channels(source, channels == 4 ? "C M Y K" : "");
    read_look(source, jpeg);
    return find_pages(source, jpeg);
}

static bool decode(struct source *source, uint64_t index)
{
    struct jpeg *jpeg = source->state;
    struct jpeg_decompress_struct *decoder = &jpeg->decoder;
    read_header(jpeg, jpeg->starts[index]);
    if (!check_page(source, index, shape_of(jpeg), decoder->num_components == (int)source->channels))
        return false;
    const struct page page = page_at(source, index, shape_of(jpeg).orientation);
    const JDIMENSION size = decoder->image_width * source->channels;
    jpeg_start_decompress(decoder);
    JSAMPARRAY row = decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE, size + 1, 1);
    /* Into an aligned row, libjpeg-turbo stores past the cache. Reading it back then adds a third to the
     * time. */
    row[0]++;
    for (JDIMENSION y = 0; y < decoder->image_height; y++) {
        jpeg_read_scanlines(decoder, row, 1);
        /* As Photoshop began it, a JPEG stores 255 for no ink. */
        for (JDIMENSION i = 0; source->channels == 4 && i < size; i++)
            row[0][i] ^= UINT8_MAX;
        page_put(source, &page, (struct run){.y = y, .count = decoder->image_width, .samples = row[0]});
    }
    jpeg_finish_decompress(decoder);
    return true;
}

/* libjpeg's errors jump back to here. */
static bool attempt(bool (*step)(struct source *, uint64_t), struct source *source, uint64_t index)
{
    struct jpeg *jpeg = source->state;
    if (setjmp(jpeg->exit) == 0)
        return step(source, index);
    if (jpeg->decoder.input_scan_number > MAX_SCANS)
        return FAILED("%s: is past the limit of %d scans in a JPEG", source->input.name, MAX_SCANS);
    char cause[JMSG_LENGTH_MAX];
    jpeg->errors.format_message((j_common_ptr)&jpeg->decoder, cause);
    return picture_damaged(source, cause);
}

static bool open_jpeg(struct source *source)
{
    if (!picture_prepare(source, sizeof(struct jpeg)))
        return false;
    struct jpeg *jpeg = source->state;
    jpeg->input = &source->input;
    jpeg->decoder.err = jpeg_std_error(&jpeg->errors);
    jpeg->errors.error_exit = on_error;
    jpeg->errors.emit_message = on_message;
    return attempt(begin, source, 0);
}

static bool read_page(struct source *source, uint64_t index)
{
    return attempt(decode, source, index);
}

static void close_jpeg(void *state)
{
    struct jpeg *jpeg = state;
    jpeg_destroy_decompress(&jpeg->decoder);
    free(jpeg->starts);
}

const struct file_reader jpeg_reader = {STARTS_JPEG, open_jpeg, read_page, close_jpeg};
