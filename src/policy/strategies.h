/* The table of strategies, and how each spends shared memory. docs/strategies.md describes them. */
#pragma once

#include "policy/input.h"

/* A strategy's kernels: for plain counts, or for weights. */
struct strategy_method {
    const char *kernel; /* NULL if the strategy cannot do this */
    /* The most keys that it can count; NULL if there is no limit. */
    uint32_t (*most_keys)(const struct policy_input *in);
    /* Sizes the kernel's shared memory and its rounds, for a problem within that limit. */
    void (*fit)(const struct policy_input *in, struct variant *count);
    /* The kernel that counts what this one leaves in scratch memory; NULL if it needs no scratch. */
    struct variant (*drain)(const struct policy_input *in, const struct variant *count);
};

struct strategy {
    const char *name;
    struct strategy_method counts, weights;
    bool reads_images;
    bool takes_cells; /* tiles, or several images */
    bool needs_subgroups;
    bool has_copies; /* its kernels for counts are built on shaders/count/copies.glsl */
};

/* Whether the private strategy counts the codes of bytes, and not their bins. */
bool vkhist_counts_bytes(const struct problem *problem);

/* NULL for a value that is no vkhist_strategy. */
const struct strategy *vkhist_strategy_of(vkhist_strategy strategy);

/* Refuses a desc.strategy that a caller cannot ask for. */
vkhist_status vkhist_strategy_check(vkhist_strategy strategy);

/* Sets the counting kernel, and the drain or else all zero; or says why the strategy cannot count the
 * problem. */
vkhist_status vkhist_strategy_fit(const struct policy_input *in, vkhist_strategy strategy,
                                  struct variant *count, struct variant *drain);
