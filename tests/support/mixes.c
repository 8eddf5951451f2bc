#include "support/mixes.h"

#include "support/support.h"

#include <stdlib.h>

bool one_in(struct random *random, uint32_t times)
{
    return next_below(random, times) == 0;
}

static void mix_axes(struct random *random, struct mix *mix)
{
    vkhist_desc *desc = &mix->desc;
    desc->selected = one_in(random, 3) ? 1 + next_below(random, desc->channels) : 0;
    for (uint32_t i = 0; i < desc->selected; i++)
        desc->select[i] = (uint8_t)next_below(random, desc->channels);
    const bool own = one_in(random, 2);
    const uint32_t most = desc->flags & VKHIST_JOINT ? 8 : one_in(random, 3) ? MOST_BINS : 40;
    for (uint32_t i = 0; i < VKHIST_MAX_CHANNELS; i++) {
        vkhist_axis *axis = &mix->axes[i];
        *axis = random_axis(random, desc->type, 1 + next_below(random, most), mix->edges[i]);
        mix->bins[i] = axis->bins;
        if (one_in(random, 6))
            *axis = (vkhist_axis){.bins = axis->bins % 50, .flags = axis->flags | VKHIST_AUTO_RANGE};
        axis->bins += axis->bins == 0;
    }
    if (own) {
        desc->axes = mix->axes;
        return;
    }
    desc->bins = mix->axes[0].bins;
    desc->flags |= mix->axes[0].flags;
    desc->lo = mix->axes[0].lo;
    desc->hi = mix->axes[0].hi;
    desc->edges = mix->axes[0].edges;
}

static void mix_pitches(struct random *random, const vkhist_desc *desc, uint64_t pixel_size, uint64_t *pitch,
                        uint64_t *image_pitch)
{
    if (pixel_size == 0 || one_in(random, 2))
        return;
    *pitch = desc->width * pixel_size + next_below(random, 20);
    *image_pitch = desc->height * *pitch + next_below(random, 20);
}

static void mix_shape(struct random *random, vkhist_desc *desc)
{
    desc->images = one_in(random, 4) ? 1 + next_below(random, 4) : 0;
    vkhist_rect region = {0, 0, desc->width, desc->height};
    if (one_in(random, 3)) {
        region.x = next_below(random, desc->width);
        region.y = next_below(random, desc->height);
        region.width = 1 + next_below(random, desc->width - region.x);
        region.height = 1 + next_below(random, desc->height - region.y);
        desc->region = region;
    }
    if (one_in(random, 3)) {
        desc->tile_columns = 1 + next_below(random, region.width < 5 ? region.width : 5);
        desc->tile_rows = 1 + next_below(random, region.height < 4 ? region.height : 4);
    }
    mix_pitches(random, desc, (uint64_t)desc->channels * vkhist_type_size(desc->type), &desc->pitch,
                &desc->image_pitch);
    mix_pitches(random, desc, !!(desc->flags & VKHIST_MASKED), &desc->mask_pitch, &desc->mask_image_pitch);
    mix_pitches(random, desc, (uint64_t[]){0, 1, 2, 4, 4}[desc->weights], &desc->weights_pitch,
                &desc->weights_image_pitch);
}

static unsigned char *noise(struct random *random, uint64_t size)
{
    unsigned char *bytes = allocate((size_t)size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = one_in(random, 3) ? 0 : (unsigned char)next_bits(random);
    return bytes;
}

static void mix_inputs(struct random *random, struct mix *mix)
{
    const vkhist_desc *desc = &mix->desc;
    const size_t size = vkhist_type_size(desc->type);
    const size_t images = desc->images ? (size_t)desc->images : 1;
    const size_t pitch = (size_t)(desc->pitch ? desc->pitch : desc->width * desc->channels * size);
    const size_t image_pitch = (size_t)(desc->image_pitch ? desc->image_pitch : pitch * desc->height);
    mix->samples = noise(random, images * image_pitch);
    for (size_t row = 0; row < images * desc->height; row++) {
        unsigned char *to = mix->samples + row / desc->height * image_pitch + row % desc->height * pitch;
        for (size_t i = 0; i < desc->width * desc->channels; i++) {
            const size_t axis = desc->axes ? i % desc->channels : 0;
            store_bits(desc->type, to + i * size,
                       random_sample(random, desc->type, mix->edges[axis], mix->bins[axis]));
        }
    }
    const uint64_t room = images * (desc->height * (desc->width * 4 + 20) + 20);
    mix->mask = desc->flags & VKHIST_MASKED ? noise(random, room) : NULL;
    mix->weights = desc->weights ? noise(random, room) : NULL;
}

struct mix *new_mix(struct random *random, uint32_t most_width, uint32_t most_height)
{
    static const uint32_t flags[] = {VKHIST_JOINT, VKHIST_MASKED, VKHIST_STATS, VKHIST_COUNTS_64};
    struct mix *mix = allocate(sizeof *mix);
    vkhist_desc *desc = &mix->desc;
    *desc = *VKHIST_DESC(.type = (vkhist_type)next_below(random, TYPES));
    desc->channels = 1 + next_below(random, VKHIST_MAX_CHANNELS);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        desc->flags |= one_in(random, 3) ? flags[i] : 0;
    desc->flags |= one_in(random, 20) ? VKHIST_STATS_ONLY : 0;
    desc->weights = one_in(random, 3) ? (vkhist_weights)(1 + next_below(random, 4)) : VKHIST_UNWEIGHTED;
    mix_axes(random, mix);
    desc->width = 1 + next_below(random, most_width);
    desc->height = 1 + next_below(random, most_height);
    mix_shape(random, desc);
    mix_inputs(random, mix);
    return mix;
}

void free_mix(struct mix *mix)
{
    free(mix->samples);
    free(mix->mask);
    free(mix->weights);
    free(mix);
}
