/* The benchmark of whole frames. Whatever returns a bool reports its own failure. */
#pragma once

#include "harness/images.h"
#include "harness/kernel.h"
#include "harness/timing.h"
#include "read/source.h"

#include <regex.h>

enum content {
    FLAT,
    NOISE,
    BARS,
    PHOTO,
    CONTENTS
};

struct frames {
    struct harness harness;
    vkhist_context *cpu;
    uint32_t shrink; /* divides every width and height, for a software driver */
    uint32_t width, height;
    const struct source *photo; /* 8-bit RGB; may be NULL */
    enum content content;
    uint8_t *rgba; /* the frame, as sRGB */
};

/* ---- content.c ---- */

extern const char *const content_names[CONTENTS];

/* The sRGB colour at a place in a picture of that width. */
void colour_at(const struct frames *frames, uint32_t x, uint32_t y, uint32_t width, uint8_t rgb[3]);

void fill_frame(const struct frames *frames);

/* For light from 0 to 1. */
uint16_t half_of(double light);

/* The frame's light as f16, and its luma. The caller frees them; NULL if there is no memory. */
uint16_t *frame_as_halves(const struct frames *frames);
uint8_t *frame_as_grey(const struct frames *frames);

/* ---- measure.c ---- */

/* Times the workloads in turn, with the runs and the warm-up of this benchmark. */
bool measure(const struct harness *harness, struct workload *workloads, size_t count);

/* A row of CSV for each. */
void print_rows(const struct frames *frames, const char *work, const struct workload *workloads,
                size_t count);

/* ---- baselines.c ---- */

/* The floor: a shader that only reads the image. */
struct reader {
    struct harness_kernel kernel;
    uint32_t across, down, height;
};

/* The two passes that engines usually have. */
struct baseline {
    struct harness_kernel histogram, average;
    struct harness_buffer meter;
    uint32_t width, height;
    float expected; /* the mean, in stops */
};

/* Tries many shapes of grid, and keeps the fastest. */
bool reader_create(const struct harness *harness, const struct harness_image *image,
                   const struct harness_buffer *sink, struct reader *reader);
struct workload reader_workload(struct reader *reader);

bool baseline_create(const struct harness *harness, const struct harness_image *image, bool skips_empty_bins,
                     struct baseline *baseline);
void baseline_destroy(const struct harness *harness, struct baseline *baseline);
struct workload baseline_workload(const char *name, struct baseline *baseline);

/* ---- exposure.c, clahe.c, video.c, scopes.c and pictures.c ---- */

bool time_exposure(const struct frames *frames);
bool time_clahe(const struct frames *frames);
bool time_video(const struct frames *frames);
bool time_scopes(const struct frames *frames);

/* The works of works.c whose names match. */
bool time_pictures(const struct frames *frames, const regex_t *only);
