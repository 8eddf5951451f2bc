/* A photo's histogram through the blocking call: prints each channel's median and most common value.
 * Usage: photo FILE.jpg */
#include "pictures.h"

#include <vkhist.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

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
    const struct picture photo = read_jpeg(argv[1]);
    const size_t pixels = photo.width * photo.height;

    uint64_t counts[3][256];
    vkhist_context *context = NULL;
    vkhist_status status = vkhist_create(NULL, &context);
    if (status.code == VKHIST_OK)
        status = vkhist_count(
            context,
            VKHIST_DESC(.type = VKHIST_U8, .channels = 3, .width = photo.width, .height = photo.height),
            VKHIST_ARRAYS(.samples = photo.pixels, .samples_size = pixels * 3, .counts = &counts[0][0],
                          .counts_size = sizeof counts));
    vkhist_destroy(context);
    free(photo.pixels);
    if (status.code != VKHIST_OK) {
        fprintf(stderr, "%s\n", status.message);
        return 1;
    }
    for (int channel = 0; channel < 3; channel++)
        print_channel("RGB"[channel], counts[channel], pixels);
    return 0;
}
