#include "read/depth.h"

#include "common/report.h"

#include <inttypes.h>

#define FULL_BITS 16
#define LEAST_FOUND_BITS 10

bool state_depth(struct source *source)
{
    const uint32_t bits = source->as.finds_bits ? 0 : source->as.bits;
    if (source->type == VKHIST_U16)
        source->bits = bits ? bits : source->bits;
    else if (bits != 0 && (source->type != VKHIST_U8 || bits != 8))
        return FAILED("%s: holds %s samples; --bits %" PRIu32 " is for u16", source->input.name,
                      types[source->type].name, bits);
    return true;
}

static uint32_t colour_count(const struct source *picture)
{
    return picture->channels - (picture->channels % 2 == 0);
}

/* Whether all the samples of the channels from `first` to `end` fit. */
static bool fit_in(const struct source *picture, uint32_t first, uint32_t end, uint32_t bits)
{
    const uint16_t *samples = (const void *)picture->piece.samples;
    for (size_t pixel = 0; pixel < piece_pixels(&picture->piece); pixel++) {
        for (uint32_t channel = first; channel < end; channel++) {
            if (samples[pixel * picture->channels + channel] >> bits != 0)
                return false;
        }
    }
    return true;
}

static bool are_widened_bytes(const struct source *picture)
{
    for (size_t i = 0; i < piece_size(picture); i += 2) {
        if (picture->piece.samples[i] != picture->piece.samples[i + 1])
            return false;
    }
    return true;
}

/* A PNG with fewer significant bits should have them scaled to 16, but some writers leave them as they were.
 */
void find_depth(struct source *picture)
{
    if (picture->type != VKHIST_U16 || !picture->as.finds_bits || picture->bits != 0 ||
        are_widened_bytes(picture))
        return;
    const uint32_t declared = picture->as.bits ? picture->as.bits : picture->meaning.significant_bits;
    picture->bits = declared ? declared : LEAST_FOUND_BITS;
    while (picture->bits < FULL_BITS && !fit_in(picture, 0, colour_count(picture), picture->bits))
        picture->bits = declared ? FULL_BITS : picture->bits + 2;
}

void widen_depth(struct source *picture)
{
    if (picture->bits == 0 || picture->bits == FULL_BITS)
        return;
    const uint32_t highest = source_codes(picture) - 1;
    /* Alpha may fill 16 bits already. */
    const uint32_t widened = fit_in(picture, colour_count(picture), picture->channels, picture->bits)
                                 ? picture->channels
                                 : colour_count(picture);
    uint16_t *samples = (void *)picture->piece.samples;
    for (size_t pixel = 0; pixel < piece_pixels(&picture->piece); pixel++, samples += picture->channels) {
        for (uint32_t i = 0; i < widened; i++)
            samples[i] = samples[i] < highest
                             ? (uint16_t)((samples[i] * (uint32_t)UINT16_MAX + highest / 2) / highest)
                             : UINT16_MAX;
    }
    picture->bits = 0;
}
