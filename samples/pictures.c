#include "pictures.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <spng.h>

static void require(int condition, const char *path)
{
    if (!condition) {
        perror(path);
        exit(1);
    }
}

/* libjpeg prints the cause and exits if the file is not a JPEG. */
struct picture read_jpeg(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file);
    jpeg_read_header(&jpeg, TRUE);
    jpeg.out_color_space = JCS_RGB;
    jpeg_start_decompress(&jpeg);
    struct picture picture = {jpeg.output_width, jpeg.output_height, 3, NULL};
    picture.pixels = calloc(picture.width * picture.height, 3);
    require(picture.pixels != NULL, path);
    while (jpeg.output_scanline < picture.height)
        jpeg_read_scanlines(&jpeg, &(JSAMPROW){picture.pixels + jpeg.output_scanline * picture.width * 3}, 1);
    jpeg_destroy_decompress(&jpeg);
    fclose(file);
    return picture;
}

void write_png(const char *path, struct picture picture)
{
    struct spng_ihdr header = {
        .width = (uint32_t)picture.width,
        .height = (uint32_t)picture.height,
        .bit_depth = 8,
        .color_type = picture.channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    FILE *file = fopen(path, "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    require(file && png && spng_set_png_file(png, file) == 0 && spng_set_ihdr(png, &header) == 0 &&
                spng_encode_image(png, picture.pixels, picture.width * picture.height * picture.channels,
                                  SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) == 0 &&
                fclose(file) == 0,
            path);
    spng_ctx_free(png);
}
