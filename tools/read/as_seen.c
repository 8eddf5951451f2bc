#include "read/as_seen.h"

#include "common/report.h"
#include "read/depth.h"
#include "read/read.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool find_marks(struct picture *picture, enum picture_use use)
{
    const struct source *source = &picture->source;
    if (!may_be_missing(source) && !may_be_transparent(source))
        return true;
    picture->marks = calloc(piece_pixels(&source->piece), 1);
    if (!picture->marks)
        return FAILED("%s: out of memory", source->input.name);
    const uint32_t channels = use == TO_CORRECT ? source->channels : source->meaning.colours;
    for (uint32_t channel = 0; may_be_missing(source) && channel < channels; channel++) {
        if (channel == 0 || channel != source->meaning.alpha)
            mark_missing(source, channel, picture->marks);
    }
    /* A mark such as -9999 in one band would pass for the darkest sample. */
    for (size_t i = 0; use == TO_CORRECT && source_codes(source) == 0 && i < piece_pixels(&source->piece);
         i++)
        picture->marks[i] &= picture->marks[i] & MISSING_IN_SOME ? (uint8_t)~PRESENT_IN_SOME : UINT8_MAX;
    if (may_be_transparent(source))
        mark_transparent(source, picture->marks);
    return true;
}

/* A corrected colour may land on a colour key, so that becomes alpha. */
static bool keep_colours_and_alpha(struct picture *picture)
{
    struct source *source = &picture->source;
    struct meaning *meaning = &source->meaning;
    const uint32_t channels = meaning->colours + may_be_transparent(source);
    if (channels == source->channels)
        return true;
    const size_t size = vkhist_type_size(source->type);
    unsigned char *kept = malloc(piece_pixels(&source->piece) * channels * size + 1);
    if (!kept)
        return FAILED("%s: out of memory", source->input.name);
    const double opaque = source_highest(source);
    for (size_t pixel = 0; pixel < piece_pixels(&source->piece); pixel++) {
        const unsigned char *from = source->piece.samples + pixel * source->channels * size;
        unsigned char *to = kept + pixel * channels * size;
        memcpy(to, from, meaning->colours * size);
        if (meaning->alpha)
            memcpy(to + meaning->colours * size, from + meaning->alpha * size, size);
        else if (meaning->has_key)
            set_sample(source->type, to, meaning->colours, picture->marks[pixel] & TRANSPARENT ? 0 : opaque);
    }
    free(source->piece.samples);
    source->piece.samples = kept;
    source->channels = channels;
    meaning->alpha = may_be_transparent(source) ? meaning->colours : 0;
    meaning->has_key = false;
    return true;
}

/* A mark such as 65535 says nothing of the samples' depth. */
static void clear_missing(const struct picture *picture)
{
    const struct source *source = &picture->source;
    for (size_t pixel = 0;
         may_be_missing(source) && !source->meaning.has_validity && pixel < piece_pixels(&source->piece);
         pixel++) {
        if (is_all_missing(picture, pixel))
            memset(source->piece.samples + pixel * source_pixel_size(source), 0,
                   (size_t)source->meaning.colours * vkhist_type_size(source->type));
    }
}

/* Floats that are measured stay premultiplied, since that is the light which they give. */
static void straighten_values(struct source *source, enum picture_use use)
{
    struct meaning *meaning = &source->meaning;
    const bool has_codes = source_codes(source) != 0;
    const bool divides =
        meaning->is_premultiplied && (has_codes || (use == TO_CORRECT && type_is_float(source->type)));
    const bool scales = source->type == VKHIST_U8 && meaning->packed_bits != 0;
    const double white = source_highest(source);
    for (size_t pixel = 0;
         (divides || scales || meaning->zero_is_white) && pixel < piece_pixels(&source->piece); pixel++) {
        unsigned char *samples = source->piece.samples + pixel * source_pixel_size(source);
        const double alpha = divides ? sample_value(source->type, samples, meaning->alpha) : white;
        for (uint32_t channel = 0; channel < source->channels; channel++) {
            double value = sample_value(source->type, samples, channel);
            if (channel < meaning->colours && alpha > 0 && alpha < white)
                value = has_codes ? fmin(round(value * white / alpha), white) : value / alpha;
            if (channel < meaning->colours && meaning->zero_is_white)
                value = white - (has_codes ? fmin(value, white) : value);
            set_sample(source->type, samples, channel, scales ? round(value * UINT8_MAX / white) : value);
        }
    }
    meaning->zero_is_white = false;
    meaning->packed_bits = 0;
}

bool picture_open(struct picture *picture, const char *path, struct read_as as, vkhist_rect window,
                  enum picture_use use)
{
    struct source *source = &picture->source;
    picture->marks = NULL;
    as.needs_shape = true;
    if (!source_open(source, path, &as))
        return false;
    const char *name = source->input.name;
    if (source->width == 0 || source->height == 0 || source->images == 0)
        return FAILED("%s: has no pixels", name);
    const bool may_be_colours = !source->is_picture && !as.channels && source->width <= VKHIST_MAX_CHANNELS;
    if (source->images > 1 && (use == TO_METER || may_be_colours))
        return FAILED("%s: has %" PRIu64 " images, not one%s", name, source->images,
                      source->is_picture ? "" : "; if its last axis is colours, give --channels");
    if (!has_colours(source) || !source_crop(source, window) || !source_read_all(source) ||
        !find_marks(picture, use) || !keep_colours_and_alpha(picture))
        return false;
    clear_missing(picture);
    find_depth(source);
    straighten_values(source, use);
    return true;
}

void picture_close(struct picture *picture)
{
    source_close(&picture->source);
    free(picture->marks);
    picture->marks = NULL;
}
