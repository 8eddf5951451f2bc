/* Which pixels of the piece at hand are missing, or transparent. */
#pragma once

#include "read/source.h"

/* A byte of these for each pixel. Start from zeros. */
enum mark {
    MISSING_IN_SOME = 1, /* of the channels that were marked */
    PRESENT_IN_SOME = 2,
    TRANSPARENT = 4, /* its alpha is 0, or it has the colour key */
    GLOWING = 8      /* transparent, but premultiplied and not black: it adds light */
};

static inline bool may_be_missing(const struct source *source)
{
    return source->meaning.has_nodata || source->meaning.has_validity;
}

static inline bool may_be_transparent(const struct source *source)
{
    return source->meaning.alpha || source->meaning.has_key;
}

void mark_missing(const struct source *source, uint32_t channel, uint8_t *marks);
void mark_transparent(const struct source *source, uint8_t *marks);
