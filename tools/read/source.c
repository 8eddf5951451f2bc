#include "read/source.h"

#include "common/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void name_channels(struct source *source, const char *names)
{
    for (size_t channel = 0; *names; channel++) {
        const size_t length = strcspn(names, " ");
        snprintf(source->names[channel], MAX_NAME_SIZE, "%.*s", (int)length, names);
        names += length + (names[length] == ' ');
    }
}

bool source_allocate(struct source *source, uint64_t width, uint64_t height, uint64_t images)
{
    source->width = width;
    source->height = height;
    source->images = images;
    source->size = source_pixels(source) * source_pixel_size(source);
    source->is_whole = true;
    source->buffer = calloc((size_t)source_pixels(source) + 1, source_pixel_size(source));
    return source->buffer ||
           FAILED("%s: out of memory for %" PRIu64 " pixels", source->input.name, source_pixels(source));
}

bool source_has_alpha(const struct source *source)
{
    return source->is_picture && strcmp(source->names[source->channels - 1], "A") == 0;
}

void source_close(struct source *source)
{
    input_close(&source->input);
    free(source->buffer);
    free(source->appearance.profile);
    source->buffer = source->appearance.profile = NULL;
}
