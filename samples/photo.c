/* A photo's histogram through the blocking call: prints each channel's median and most common value.
 * Usage: photo FILE.jpg */
#include <vkhist.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

/* libjpeg prints the cause and exits if the file is not a JPEG. */
static unsigned char *read_rgb(FILE *file, size_t *width, size_t *height)
{
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file);
    jpeg_read_header(&jpeg, TRUE);
    jpeg.out_color_space = JCS_RGB;
    jpeg_start_decompress(&jpeg);
    *width = jpeg.output_width;
    *height = jpeg.output_height;
    unsigned char *pixels = calloc(*width * *height, 3);
    while (pixels && jpeg.output_scanline < *height)
        jpeg_read_scanlines(&jpeg, &(JSAMPROW){pixels + jpeg.output_scanline * *width * 3}, 1);
    jpeg_destroy_decompress(&jpeg);
    return pixels;
}

static void print_channel(char name, const uint64_t counts[256], uint64_t pixels)
{
    int median = 0;
    for (uint64_t so_far = counts[0]; 2 * so_far < pixels; so_far += counts[median])
        median++;
    int mode = 0;
    for (int value = 1; value < 256; value++)
        mode = counts[value] > counts[mode] ? value : mode;
    printf("%c: median %d, most common %d (%" PRIu64 " pixels)\n", name, median, mode, counts[mode]);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: photo FILE.jpg\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[1], "rb");
    if (!file) {
        perror(argv[1]);
        return 1;
    }
    size_t width = 0;
    size_t height = 0;
    unsigned char *pixels = read_rgb(file, &width, &height);
    fclose(file);

    uint64_t counts[3][256];
    vkhist_context *context = NULL;
    vkhist_status status = vkhist_create(NULL, &context);
    if (status.code == VKHIST_OK)
        status = vkhist_count(context,
                              VKHIST_DESC(.type = VKHIST_U8, .channels = 3, .width = width, .height = height),
                              VKHIST_ARRAYS(.samples = pixels, .samples_size = width * height * 3,
                                            .counts = &counts[0][0], .counts_size = sizeof counts));
    vkhist_destroy(context);
    free(pixels);
    if (status.code != VKHIST_OK) {
        fprintf(stderr, "%s\n", status.message);
        return 1;
    }
    for (int channel = 0; channel < 3; channel++)
        print_channel("RGB"[channel], counts[channel], (uint64_t)width * height);
    return 0;
}
