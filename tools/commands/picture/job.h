/* What the commands that take one picture share. Whatever returns a bool reports its own failure. */
#pragma once

#include "read/source.h"

struct picture_job {
    const struct options *options;
    vkhist_context *context;
    const char *output; /* NULL for standard output, or for none */
    struct source picture;
    vkhist_desc desc; /* starts with the picture's type, shape and region */
    vkhist_arrays arrays;
};

/* Opens the command's picture and the device, checks its output's path, and calls `work`. */
enum exit_code run_picture_job(const struct options *options, bool (*work)(struct picture_job *job));

/* Whether the command prints a number. A picture on standard output leaves no place for one. */
bool prints_threshold(const struct options *options);

/* Describes the whole picture. */
vkhist_desc picture_desc(const struct source *picture);

/* Reports a failure of the library's under the picture's name. */
bool picture_ok(const struct source *picture, vkhist_status status);
