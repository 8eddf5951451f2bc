/* The benchmark of whole frames. Whatever returns a bool reports its own failure. */
#pragma once

#include "harness/images.h"
#include "harness/kernel.h"
#include "harness/timing.h"
#include "read/source.h"

enum content {
    FLAT,
    NOISE,
    PHOTO,
    CONTENTS
};

struct frames {
    struct harness harness;
    vkhist_context *cpu;
    uint32_t width, height;
    const struct source *photo; /* 8-bit RGB; may be NULL */
    enum content content;
    uint8_t *rgba; /* the frame, as sRGB */
};

/* ---- content.c ---- */

extern const char *const content_names[CONTENTS];

void fill_frame(const struct frames *frames);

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

/* ---- exposure.c and clahe.c ---- */

bool time_exposure(const struct frames *frames);
bool time_clahe(const struct frames *frames);
