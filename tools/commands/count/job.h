/* One run of vkhist count, and its steps. Each reports its own failure. */
#pragma once

#include "read/source.h"
#include "write/histograms.h"

struct job {
    const struct options *options;
    vkhist_context *context;
    struct source mask, weights;
    struct source **kept; /* by file: those that stay open between two passes */
    vkhist_info first;    /* of the first file, which the others must agree with */
    struct histograms result;
    uint64_t most_pixels; /* of the largest call so far, whose strategy is the one reported */
    uint64_t bytes_read;
};

/* What the flags ask of one file. The description has no shape yet. */
struct request {
    vkhist_desc desc;
    vkhist_axis axes[VKHIST_MAX_CHANNELS];
    vkhist_info info;
};

/* Fills the request. Reads the source whole if the flags need its shape. */
bool request_for(const struct job *job, struct source *source, struct request *request);

/* Gives the request these axes in place of its own. */
void request_set_axes(struct request *request, const vkhist_axis *axes);

/* Adds all of the source to `results`. */
bool feed(struct job *job, struct source *source, int index, vkhist_desc desc, const vkhist_arrays *results);

/* Whether the flags give meaning to where a pixel is. */
bool needs_shape(const struct options *options);
