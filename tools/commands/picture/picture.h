/* What the commands that take one picture share. Whatever returns a bool reports its own failure. */
#ifndef TOOLS_COMMANDS_PICTURE_PICTURE_H
#define TOOLS_COMMANDS_PICTURE_PICTURE_H

#include "read/source.h"

struct picture_job {
    const struct options *options;
    vkhist_context *context;
    struct source picture;
    vkhist_desc desc; /* its type, shape and region */
    vkhist_arrays arrays;
};

/* Reads one whole image as it is meant to be seen: upright, with black at 0, and in 8 bits or more.
 * Close the source either way. */
bool picture_open(struct source *picture, const char *path, const struct read_as *as);

/* Of the whole picture. */
vkhist_desc picture_desc(const struct source *picture);

/* Reports a failure of the library's under the picture's name. */
bool picture_ok(const struct source *picture, vkhist_status status);

bool run_exposure(struct picture_job *job);
bool run_correction(struct picture_job *job);
bool run_scope(struct picture_job *job);

#endif
