#include "read/formats.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_PIXELS (UINT64_C(1) << 30)

bool picture_begin(struct source *source, uint32_t width, uint32_t height)
{
    static const char *const grey[] = {"grey", "A"};
    static const char *const colour[] = {"R", "G", "B", "A"};
    if ((uint64_t)width * height > MAX_PIXELS)
        return FAILED("%s: %" PRIu32 "x%" PRIu32 " is past the limit of %" PRIu64 " pixels",
                      source->input.name, width, height, MAX_PIXELS);
    source->names = source->channels < 3 ? grey : colour;
    source->width = width;
    source->height = height;
    source->size = (uint64_t)width * height * source_pixel_size(source);
    source->buffer = calloc((size_t)width * height, source_pixel_size(source));
    return source->buffer ||
           FAILED("%s: out of memory for %" PRIu32 "x%" PRIu32 " pixels", source->input.name, width, height);
}
