/* Counting through vkhist_record, on a device that the test owns. */
#ifndef TESTS_RECORDED_H
#define TESTS_RECORDED_H

#include "bench/rig.h"
#include "support/support.h"

/* Group fixtures that put a `struct rig` in the state. */
int rig_setup(void **state);
int rig_teardown(void **state);

struct placement {
    uint64_t samples_offset, counts_offset;
    uint64_t scratch_offset; /* in a buffer of the test's; 0 leaves the scratch to the binding */
    uint32_t accumulations;  /* records after the first */
};

/* Uses buffers no larger than the header asks for. Fails if any byte around the counts or the scratch
 * changes. */
struct counted count_recorded(const struct rig *rig, vkhist_context *context, const vkhist_desc *desc,
                              const void *samples, struct placement placement);

#endif
