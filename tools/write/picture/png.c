/* Writes a picture as PNG. */
#include "common/report.h"
#include "write/picture/formats.h"

#include <spng.h>
#include <string.h>

static int set_look(spng_ctx *context, const struct source *picture, struct spng_unknown_chunk *cicp)
{
    const struct look *look = &picture->look;
    const bool has_profile = look->profile_size != 0;
    struct spng_chrm_int chromaticities;
    memcpy(&chromaticities, look->chromaticities, sizeof chromaticities);
    int error = has_profile ? spng_set_iccp(context, &(struct spng_iccp){"ICC profile", look->profile_size,
                                                                         (char *)look->profile})
                            : 0;
    if (error == 0 && look->has_srgb && !has_profile)
        error = spng_set_srgb(context, look->srgb_intent);
    if (error == 0 && look->gamma != 0)
        error = spng_set_gama_int(context, look->gamma);
    if (error == 0 && look->has_chromaticities)
        error = spng_set_chrm_int(context, &chromaticities);
    if (error == 0 && look->has_cicp)
        error = spng_set_unknown_chunks(context, cicp, 1);
    if (error == 0 && look->resolution[0] != 0)
        error = spng_set_phys(
            context, &(struct spng_phys){look->resolution[0], look->resolution[1], look->is_in_metres});
    return error;
}

static int encode(spng_ctx *context, FILE *to, const struct source *picture)
{
    static const uint8_t colour_types[] = {SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                           SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    struct spng_ihdr header = {.width = (uint32_t)picture->piece.width,
                               .height = (uint32_t)picture->piece.height,
                               .bit_depth = picture->type == VKHIST_U8 ? 8 : 16,
                               .color_type = colour_types[picture->channels - 1]};
    struct spng_unknown_chunk cicp = {
        {'c', 'I', 'C', 'P'}, sizeof picture->look.cicp, (void *)picture->look.cicp, SPNG_AFTER_IHDR};
    int error = spng_set_png_file(context, to);
    if (error == 0)
        error = spng_set_ihdr(context, &header);
    if (error == 0)
        error = set_look(context, picture, &cicp);
    if (error != 0)
        return error;
    return spng_encode_image(context, picture->piece.samples, piece_size(picture), SPNG_FMT_PNG,
                             SPNG_ENCODE_FINALIZE);
}

bool write_png(FILE *to, const void *picture)
{
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    const int error = context ? encode(context, to, picture) : SPNG_EMEM;
    spng_ctx_free(context);
    return error == 0 || ferror(to) || FAILED("the PNG cannot be made: %s", spng_strerror(error));
}
