/* The memory and command buffers of the blocking calls: made on first use, and kept. */
#ifndef VKHIST_HOST_STAGING_H
#define VKHIST_HOST_STAGING_H

#include "record/dispatch.h"

/* One being filled, one being counted, and one to absorb the unevenness of both. */
#define STAGES 3

/* Carries one chunk. */
struct stage {
    struct buffer samples;
    VkCommandPool pool;
    VkCommandBuffer cmd;
    VkFence fence;
    bool pending;
};

struct staging {
    struct device *device;
    uint64_t chunk_size;
    struct stage stages[STAGES];
    struct buffer counts;
    struct buffer scratch;
    struct buffer table;
    struct buffer readback;
    struct buffer output; /* of a correction */
};

/* Gives the plan its table, its scratch and room for its results. */
vkhist_status vkhist_staging_fit(struct staging *staging, const vkhist_plan *plan);

/* Those, and a chunk that lies in `inputs`. */
struct resources vkhist_staging_resources(const struct staging *staging, const struct view *chunk,
                                          const struct buffer *inputs);

/* Waits until the device has finished with the stage, if it has it. */
vkhist_status vkhist_stage_wait(const struct device *device, struct stage *stage);

/* Waits for the stage, and begins its command buffer. */
vkhist_status vkhist_stage_begin(const struct device *device, struct stage *stage);

vkhist_status vkhist_stage_submit(const struct device *device, struct stage *stage);

void vkhist_staging_destroy(struct staging *staging);

#endif
