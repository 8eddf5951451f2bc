/* The benchmark of whole frames. Whatever returns a bool reports its own failure. */
#ifndef BENCH_FRAMES_H
#define BENCH_FRAMES_H

#include "harness/images.h"
#include "harness/kernel.h"
#include "harness/timing.h"
#include "read/source.h"

#define RUNS 15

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

/* ---- race.c ---- */

struct runner {
    const char *name;
    bool (*record)(const struct harness *harness, const void *subject);
    bool (*check)(const struct harness *harness, const void *subject); /* may be NULL */
    const void *subject;
    struct timing timing;
};

/* Times the runners in turn, and checks each timed run. */
bool race(const struct harness *harness, struct runner *runners, size_t count);

/* Times the host's part of recording, with a barrier after it. */
bool time_recording(const struct harness *harness, const struct runner *runner, struct timing *timing);

void print_row(const struct frames *frames, const char *work, const char *runner, struct timing timing);

/* Copies between the host and a buffer on the device. */
bool upload(const struct harness *harness, const void *from, const struct harness_buffer *to);
bool download(const struct harness *harness, const struct harness_buffer *from, void *to, size_t size);

/* Makes a binding, and a buffer for its counts. */
bool bind_plan(const struct harness *harness, const vkhist_desc *desc, vkhist_buffers buffers,
               struct harness_buffer *counts, vkhist_binding **binding);

/* ---- rivals.c ---- */

struct reader {
    struct harness_kernel kernel;
    uint32_t across, down, height;
};

struct baseline {
    struct harness_kernel histogram, average;
    struct harness_buffer meter;
    uint32_t width, height;
    float expected; /* the mean, in stops */
};

/* Tries many shapes of grid, and keeps the fastest. */
bool reader_create(const struct harness *harness, const struct harness_image *image,
                   const struct harness_buffer *sink, struct reader *reader);
struct runner reader_runner(const struct reader *reader);

bool baseline_create(const struct harness *harness, const struct harness_image *image, bool skips_empty_bins,
                     struct baseline *baseline);
void baseline_destroy(const struct harness *harness, struct baseline *baseline);
struct runner baseline_runner(const char *name, const struct baseline *baseline);

/* ---- exposure.c and clahe.c ---- */

bool time_exposure(const struct frames *frames);
bool time_clahe(const struct frames *frames);

#endif
