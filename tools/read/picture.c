/* What the decoders of all picture formats share. */
#include "common/report.h"
#include "read/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PIXELS (UINT64_C(1) << 30)

bool picture_begin(struct source *source, uint32_t width, uint32_t height, uint32_t images)
{
    if ((uint64_t)width * height > MAX_PIXELS / images)
        return FAILED("%s: %" PRIu32 "x%" PRIu32 "%s is past the limit of %" PRIu64 " pixels",
                      source->input.name, width, height, images > 1 ? " on each page" : "", MAX_PIXELS);
    source->is_picture = true;
    name_channels(source, source->channels < 3 ? "grey A" : "R G B A");
    return source_allocate(source, width, height, images);
}

bool keep_icc_profile(struct source *source, const void *profile, size_t size)
{
    source->appearance.profile = malloc(size + 1);
    if (!source->appearance.profile)
        return FAILED("%s: out of memory", source->input.name);
    memcpy(source->appearance.profile, profile, size);
    source->appearance.profile_size = size;
    return true;
}
