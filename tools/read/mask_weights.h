/* A mask or weights: a file with one value for each pixel of the input. */
#ifndef TOOLS_READ_MASK_WEIGHTS_H
#define TOOLS_READ_MASK_WEIGHTS_H

#include "read/source.h"

/* Each reports its own failure. Close the source whether or not it opened. Afterwards it is whole and has one
 * channel: of u8 for a mask, and for weights of a type that the library takes. */
bool mask_open(struct source *mask, const struct options *options);
bool weights_open(struct source *weights, const struct options *options);

/* VKHIST_UNWEIGHTED for a source that was never opened. */
vkhist_weights weights_type(const struct source *weights);

/* Whether the overlay has a value for each pixel of a whole `source`, or of each of its images. */
bool overlay_fits(const struct source *overlay, const struct source *source);

#endif
