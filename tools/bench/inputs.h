/* The benchmark's works and inputs, as docs/benchmarks.md defines them. */
#ifndef TOOLS_BENCH_INPUTS_H
#define TOOLS_BENCH_INPUTS_H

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
    PHOTO,
    PATTERNS
};

extern const char *const pattern_names[PATTERNS];

struct work {
    const char *name;
    vkhist_type type;
    uint32_t channels;
    uint32_t bins;
    uint32_t range;         /* the samples are under it; 0 for as many values as bins */
    uint32_t width, height; /* of a frame; 0 for the large input */
};

extern const struct work works[];
extern const size_t work_count;

/* One row of the benchmark. */
struct cell {
    const struct work *work;
    enum pattern pattern;
    const struct source *photo;
    vkhist_desc desc; /* of one row of pixels */
    uint64_t size;    /* bytes */
};

struct cell make_cell(const struct work *work, enum pattern pattern, const struct source *photo,
                      uint64_t large_size);

/* Writes the cell's samples, and what the CPU counts in them. Uses every core. Reports its own failure. */
bool generate(const struct cell *cell, void *samples, uint64_t *expected);

#endif
