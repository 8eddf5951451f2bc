/* Counting through vkhist_record, on a device that the test owns. */
#pragma once

#include "harness/harness.h"
#include "support/support.h"

/* Group fixtures that put a `struct harness` in the state. */
int harness_setup(void **state);
int harness_teardown(void **state);

struct placement {
    uint64_t samples_offset, counts_offset;
    uint64_t scratch_offset; /* in a buffer of the test's; 0 leaves the scratch to the binding */
    uint32_t accumulations;  /* records after the first */
};

/* Uses buffers no larger than the header asks for. Fails if any byte around the counts or the scratch
 * changes. */
struct results results_recorded(const struct harness *harness, vkhist_context *context,
                                const vkhist_desc *desc, struct inputs inputs, struct placement placement);
struct counted count_recorded(const struct harness *harness, vkhist_context *context, const vkhist_desc *desc,
                              const void *samples, struct placement placement);

/* Reads a counts buffer as vkhist_info describes it. */
void read_recorded(const char *from, const vkhist_desc *desc, struct results *to);

/* Frees `got`. */
typedef void results_check(struct results got, const void *expected);

/* Expects a `struct counted`. */
results_check check_counted;

/* On the CPU, and under every strategy through both the blocking and the recorded call. */
void on_every_path(const struct harness *harness, vkhist_desc desc, struct inputs inputs,
                   struct placement placement, results_check *check, const void *expected);
void expect_everywhere(const struct harness *harness, vkhist_desc desc, const void *samples, uint64_t offset,
                       const struct counted *expected);
