/* Corrects a photo in place with two blocking calls: levels, and then local contrast.
 * Usage: correct IN.jpg OUT.png */
#include "pictures.h"

#include <vkhist.h>

#include <stdio.h>
#include <stdlib.h>

static vkhist_status correct(vkhist_context *context, struct picture photo, vkhist_operation operation,
                             const vkhist_correction *correction)
{
    const size_t size = photo.width * photo.height * photo.channels;
    return vkhist_correct(context,
                          VKHIST_DESC(.type = VKHIST_U8, .channels = 3, .width = photo.width,
                                      .height = photo.height, .operation = operation),
                          VKHIST_ARRAYS(.samples = photo.pixels, .samples_size = size), correction,
                          photo.pixels, size);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: correct IN.jpg OUT.png\n", stderr);
        return 2;
    }
    const struct picture photo = read_jpeg(argv[1]);

    vkhist_context *context = NULL;
    vkhist_status status = vkhist_create(NULL, &context);
    if (status.code == VKHIST_OK)
        status =
            correct(context, photo, VKHIST_LEVELS, VKHIST_CORRECTION(.shadows = 0.001, .highlights = 0.001));
    if (status.code == VKHIST_OK)
        status = correct(context, photo, VKHIST_CLAHE, VKHIST_CORRECTION(.clip = 1.5));
    vkhist_destroy(context);

    if (status.code == VKHIST_OK)
        write_png(argv[2], photo);
    else
        fprintf(stderr, "%s\n", status.message);
    free(photo.pixels);
    return status.code != VKHIST_OK;
}
