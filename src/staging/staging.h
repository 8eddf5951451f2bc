/* The memory and command buffers of the blocking calls: made on first use, and kept. */
#pragma once

#include "record/binding.h"

/* One being filled, one being counted, and one to absorb the unevenness of both. */
#define STAGES 3

/* Carries one chunk. */
struct stage {
    struct buffer samples;
    struct buffer imported[PLANES]; /* in place of that, within one call */
    VkCommandPool pool;
    VkCommandBuffer cmd;
    VkFence fence;
    bool pending;
    /* After a GPU reset, a fence can report success for work that never ran. So the last dispatch of each
     * submission writes its serial number to the receipt, in staging.receipts. */
    uint32_t serial;
    uint32_t *receipt;
    vkhist_binding *signing;
};

struct staging {
    struct device *device;
    uint64_t chunk_size;
    struct stage stages[STAGES];
    struct buffer counts;
    struct buffer scratch;
    struct buffer table;
    struct buffer readback;
    struct buffer receipts;
    struct buffer output, target; /* of a correction */
};

/* Gives the plan its table, its scratch and a buffer for its results. It comes before any submission. */
vkhist_status vkhist_staging_fit(struct staging *staging, const vkhist_plan *plan);

/* Adds those to the resources. */
void vkhist_staging_bind(const struct staging *staging, struct resources *resources);

/* Copies the first `size` bytes of the counts to the readback buffer, for the host. */
void vkhist_staging_read_back(const struct staging *staging, VkCommandBuffer cmd, uint64_t size);

/* Waits until the device has finished with the stage, if it has it. Fails only if the device is lost. */
vkhist_status vkhist_stage_wait(const struct device *device, struct stage *stage);

/* Waits for the stage, and begins its command buffer. */
vkhist_status vkhist_stage_begin(const struct device *device, struct stage *stage);

/* What the stage has written is then visible to the host, and to any later work. */
vkhist_status vkhist_stage_submit(const struct device *device, struct stage *stage);

void vkhist_staging_destroy(struct staging *staging);
