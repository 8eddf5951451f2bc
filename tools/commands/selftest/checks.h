/* The self-test's checks. Each runs a description on the device and on the CPU, and compares. */
#pragma once

#include "harness/harness.h"

/* A check's input is rows of so many pixels. */
#define ROW_PIXELS 509
#define SCOPE_WIDTH 301
#define SCOPE_HEIGHT 200

enum route {
    BLOCKING,     /* in one large chunk */
    SMALL_CHUNKS, /* blocking, and always copied */
    RECORDED
};

struct check {
    const char *name;
    enum route route;
    /* 0, or the format of an image to record from. It has the description's type and channels. */
    VkFormat format;
    vkhist_desc desc; /* with no struct_size, width or height */
    bool corrects;    /* its operation writes a picture */
};

/* The checks of single features, and then those of the table of every type with every strategy. */
extern const struct check features[];
extern const size_t feature_count;
struct check table_check(vkhist_type type, vkhist_strategy strategy);

/* Stretches of noise, of one value, of a few values and of short runs. Floats are mostly from -0.5 to 2, with
 * every other kind of value among them. Weights are finite, and of both signs if they are floats.
 * NULL if there is no memory. */
void *make_samples(vkhist_type type, size_t count);
void *make_weights(vkhist_weights type, size_t count);

/* The device under test, with a context for each route, and the CPU to compare it with. */
struct devices {
    struct harness harness;
    vkhist_context *one_chunk, *small_chunks; /* for the two blocking routes */
    vkhist_context *cpu;
    uint64_t size; /* bytes in an input, about */
};

struct verdict {
    enum {
        PASSED,
        SKIPPED,
        WRONG
    } outcome;
    char why[320];
};

struct verdict run_check(const struct devices *devices, const struct check *check);
