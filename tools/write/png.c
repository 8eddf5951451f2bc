/* Writes a picture as PNG. */
#include "common/report.h"
#include "write/output.h"

#include <spng.h>

static int encode(spng_ctx *context, FILE *to, const struct source *picture)
{
    static const uint8_t colour_types[] = {SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                           SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    struct spng_ihdr header = {.width = (uint32_t)picture->width,
                               .height = (uint32_t)picture->height,
                               .bit_depth = picture->type == VKHIST_U8 ? 8 : 16,
                               .color_type = colour_types[picture->channels - 1]};
    struct spng_iccp icc = {"ICC profile", picture->appearance.profile_size,
                            (char *)picture->appearance.profile};
    int error = spng_set_png_file(context, to);
    if (error == 0)
        error = spng_set_ihdr(context, &header);
    if (error == 0 && icc.profile_len != 0)
        error = spng_set_iccp(context, &icc);
    if (error != 0)
        return error;
    return spng_encode_image(context, picture->buffer, (size_t)picture->size, SPNG_FMT_PNG,
                             SPNG_ENCODE_FINALIZE);
}

bool write_png(FILE *to, const void *picture)
{
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    const int error = context ? encode(context, to, picture) : SPNG_EMEM;
    spng_ctx_free(context);
    return error == 0 || ferror(to) || FAILED("the PNG cannot be made: %s", spng_strerror(error));
}
