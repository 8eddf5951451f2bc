/* What the commands that take one picture share. Whatever returns a bool reports its own failure. */
#pragma once

#include "read/as_seen.h"

/* A picture, and the library's description of those of its pixels that count. */
struct subject {
    struct picture picture;
    vkhist_desc desc; /* starts with its type, shape, pages and region */
    vkhist_arrays arrays;
    uint8_t *mask;
    float *floats;    /* NULL unless the library is shown these in place of the samples */
    uint64_t missing; /* pixels of the region */
};

/* A target has no region and no --mask. Else only the region is read, unless the command writes the picture
 * again. Close it whether or not it opened. */
bool subject_open(struct subject *subject, const struct options *options, const char *path, struct read_as as,
                  bool is_target);
void subject_close(struct subject *subject);

/* Shows the library the samples as f32, for a type that it cannot take as it is. */
bool subject_use_floats(struct subject *subject);

/* Its description with the pages one under another, as one image. */
vkhist_desc subject_as_one(const struct subject *subject);

/* The same for R, G and B, or for grey. */
vkhist_desc subject_colours(const struct subject *subject);

/* Whether the pixel with this number is in the region. */
bool is_in_region(const struct subject *subject, size_t pixel);

struct picture_job {
    const struct options *options;
    vkhist_context *context;
    const char *output; /* NULL for standard output, or for none */
    struct subject in;
    bool is_flat; /* open_window found one value in the picture */
};

/* Opens the command's picture and the device, checks its output's path, and calls `work`. */
enum exit_code run_picture_job(const struct options *options, bool (*work)(struct picture_job *job));

/* Whether the command prints a number. A picture on standard output leaves no place for one. */
bool prints_threshold(const struct options *options);

/* Reports a failure of the library's under the picture's name. */
bool picture_ok(const struct subject *subject, vkhist_status status);
