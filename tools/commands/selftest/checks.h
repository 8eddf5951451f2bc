/* The self-test's checks. Each runs a description on the device and on the CPU, and compares. */
#ifndef TOOLS_COMMANDS_SELFTEST_CHECKS_H
#define TOOLS_COMMANDS_SELFTEST_CHECKS_H

#include "harness/harness.h"

/* A check's input is rows of so many pixels. */
#define ROW_PIXELS 509

enum route {
    BLOCKING,     /* in one large chunk */
    SMALL_CHUNKS, /* blocking, and always copied */
    RECORDED
};

struct check {
    const char *name;
    enum route route;
    /* If it is recorded from an image: a format that has the description's type and channels. */
    VkFormat format;
    vkhist_desc desc; /* with no struct_size, width or height */
    bool corrects;    /* its operation writes a picture */
};

/* Beside the table of types and strategies. */
extern const struct check features[];
extern const size_t feature_count;

struct check table_check(vkhist_type type, vkhist_strategy strategy);

struct subject {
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

struct verdict run_check(const struct subject *subject, const struct check *check);

#endif
