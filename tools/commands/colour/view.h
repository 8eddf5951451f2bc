/* Shows the library some channels of a source's piece. Mostly that is the piece itself. They are copied out
 * where a pixel has too many, or where they must first be turned over or decoded by a curve of the file's
 * own. Whatever returns a bool reports its own failure. */
#pragma once

#include "commands/colour/light.h"
#include "common/buffer.h"

/* One thing to count. */
struct pick {
    uint32_t channel;
    const struct derived_channel *derived; /* in place of the channel, unless it is NULL */
};

struct viewer {
    const struct options *options;
    const struct source *source;
    bool gives_light;
    struct light light;
    float *tables[3]; /* the light of each code of each colour, once it is needed */
    struct buffer copy;
};

/* Close it whether or not it opened. */
bool viewer_open(struct viewer *viewer, const struct options *options, const struct source *source,
                 bool gives_light);
void viewer_close(struct viewer *viewer);

struct view {
    vkhist_desc desc; /* with no shape and no bins */
    uint32_t copied;  /* channels; 0 if the library reads the piece */
    struct slot {
        uint32_t channel;
        bool is_inverted;
    } slots[VKHIST_MAX_CHANNELS];
};

/* Takes up to VKHIST_MAX_CHANNELS picks. */
bool view_describe(const struct viewer *viewer, const struct pick *picks, uint32_t count, struct view *view);

/* Sets the samples of `arrays`. They last until the next call. */
bool view_fill(struct viewer *viewer, const struct view *view, vkhist_arrays *arrays);

/* Describes the type, depth and luma of a source that has up to four channels. */
vkhist_desc describe_samples(const struct options *options, const struct source *source);

/* Whether the library can derive luma from the source, and chroma if that is asked for. */
bool can_derive(const struct source *source, bool chroma);
