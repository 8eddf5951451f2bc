/* The benchmark's works and inputs, as bench/README.md defines them. */
#pragma once

#include "commands/bench/hash.h"
#include "read/source.h"

enum pattern {
    UNIFORM,
    CONSTANT,
    LOW_ENTROPY,
    ZIPF,
    LATE_HOT,
    LATE_FEW,
    SORTED,
    BURSTS,
    STRIPES,
    SHORT_RUNS,
    NORMAL,
    PHOTO,
    PATTERNS
};

extern const char *const pattern_names[PATTERNS];

/* An input, and each thread's part of it, is a multiple of so many pixels: whole 16-byte vectors. */
#define PIXEL_STEP 16

enum feature {
    PLAIN,
    EDGES,
    STATS,
    WEIGHTED,
    BATCH,
    BLOCKING /* through vkhist_count, from host memory */
};

struct work {
    const char *name;
    vkhist_type type;
    uint32_t channels;
    uint32_t bins;
    uint32_t range;         /* the samples are under it; 0 for as many values as bins */
    uint32_t width, height; /* of a frame; 0 for the large input */
    enum feature feature;
};

extern const struct work works[];
extern const size_t work_count;

/* One row of the benchmark. */
struct row {
    char name[64]; /* "WORK INPUT" */
    const struct work *work;
    enum pattern pattern;
    const struct source *photo;
    vkhist_desc desc; /* of one row of pixels in each image */
    vkhist_info info;
    uint64_t samples_size;
    uint64_t size; /* bytes of those, and of the weights behind them */
};

bool has_pattern(const struct work *work, enum pattern pattern, const struct source *photo);

struct row make_row(const struct work *work, enum pattern pattern, const struct source *photo,
                    uint64_t large_size);

/* Writes the samples and the weights of the pixels from `first` to `end`, at their places in `input`. */
void generate(const struct row *row, unsigned char *input, uint64_t first, uint64_t end);
