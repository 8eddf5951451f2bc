/* Writes a picture as JPEG, with its ICC profile and its resolution. */
#include "common/report.h"
#include "write/picture/formats.h"

#include <math.h>
#include <setjmp.h>

#include <jpeglib.h>

#define QUALITY 95
#define INCHES_IN_A_METRE (1 / 0.0254)

struct jpeg {
    struct jpeg_compress_struct encoder;
    struct jpeg_error_mgr errors;
    jmp_buf exit;
};

static void on_error(j_common_ptr encoder)
{
    longjmp(((struct jpeg *)encoder)->exit, 1);
}

static void set_resolution(struct jpeg_compress_struct *encoder, const struct look *look)
{
    const double unit = look->is_in_metres ? INCHES_IN_A_METRE : 1;
    const double across = round(look->resolution[0] / unit);
    const double down = round(look->resolution[1] / unit);
    if (fmin(across, down) < 1 || fmax(across, down) > UINT16_MAX)
        return;
    encoder->density_unit = look->is_in_metres;
    encoder->X_density = (UINT16)across;
    encoder->Y_density = (UINT16)down;
}

static void encode(struct jpeg_compress_struct *encoder, FILE *to, const struct source *picture)
{
    jpeg_create_compress(encoder);
    jpeg_stdio_dest(encoder, to);
    encoder->image_width = (JDIMENSION)picture->piece.width;
    encoder->image_height = (JDIMENSION)picture->piece.height;
    encoder->input_components = (int)picture->channels;
    encoder->in_color_space = picture->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(encoder);
    jpeg_set_quality(encoder, QUALITY, TRUE);
    /* Every pixel keeps its own chroma. */
    encoder->comp_info[0].h_samp_factor = encoder->comp_info[0].v_samp_factor = 1;
    set_resolution(encoder, &picture->look);
    jpeg_start_compress(encoder, TRUE);
    if (picture->look.profile_size != 0)
        jpeg_write_icc_profile(encoder, picture->look.profile, (unsigned)picture->look.profile_size);
    for (size_t y = 0; y < picture->piece.height; y++)
        jpeg_write_scanlines(
            encoder, &(JSAMPROW){picture->piece.samples + y * picture->piece.width * picture->channels}, 1);
    jpeg_finish_compress(encoder);
}

static bool try_to_encode(struct jpeg *jpeg, FILE *to, const struct source *picture)
{
    if (setjmp(jpeg->exit) != 0)
        return false;
    encode(&jpeg->encoder, to, picture);
    return true;
}

bool write_jpeg(FILE *to, const void *picture)
{
    struct jpeg jpeg = {.encoder.err = NULL};
    jpeg.encoder.err = jpeg_std_error(&jpeg.errors);
    jpeg.errors.error_exit = on_error;
    char message[JMSG_LENGTH_MAX] = "";
    const bool is_encoded = try_to_encode(&jpeg, to, picture);
    if (!is_encoded)
        jpeg.errors.format_message((j_common_ptr)&jpeg.encoder, message);
    jpeg_destroy_compress(&jpeg.encoder);
    return is_encoded || ferror(to) || FAILED("the JPEG cannot be made: %s", message);
}
