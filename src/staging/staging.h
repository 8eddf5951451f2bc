/* The memory and command buffers of the blocking calls: made on first use, and kept. */
#pragma once

#include "base/pool.h"
#include "desc/cache.h"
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
    struct pool *pool;
    lock turn_lock;
    atomic is_lost;
    uint64_t chunk_size;
    struct stage stages[STAGES];
    struct buffer counts;
    struct buffer scratch;
    struct buffer readback;
    struct buffer receipts;
    struct buffer local_input, local_output, output, target; /* of a correction */
    uint64_t epoch; /* changes whenever one of the buffers is made anew */
    struct cache plans;
    /* Of the latest call: how it counted, and whether it had to build or allocate anything. */
    vkhist_strategy strategy;
    bool was_cold;
};

/* Work on the staging goes between these. If the first fails, do not call the second, which returns the
 * status that it is given. */
vkhist_status vkhist_turn_begin(struct staging *staging);
vkhist_status vkhist_turn_end(struct staging *staging, vkhist_status status);

/* Whether the automatic strategy can count all of the problem at once. */
bool vkhist_device_takes(const struct device *device, const struct problem *problem,
                         const struct geometry *geometry);

/* As vkhist_buffer_reserve, for a buffer of the staging's. */
vkhist_status vkhist_staging_reserve(struct staging *staging, struct buffer *buffer, enum buffer_role role,
                                     uint64_t size);

/* Gives the plan its scratch and a buffer for its results. It comes before any submission. */
vkhist_status vkhist_staging_fit(struct staging *staging, const vkhist_plan *plan);

/* Adds those and the plan's table to the resources. */
void vkhist_staging_bind(const struct staging *staging, const struct buffer *table,
                         struct resources *resources);

/* Copies the first `size` bytes of the counts to the readback buffer, for the host. */
void vkhist_staging_read_back(const struct staging *staging, VkCommandBuffer cmd, uint64_t size);

/* Waits until the device has finished with the stage, if it has it. Fails only if the device is lost. */
vkhist_status vkhist_stage_wait(const struct device *device, struct stage *stage);

/* Waits for the stage, and begins its command buffer. */
vkhist_status vkhist_stage_begin(const struct device *device, struct stage *stage);

/* What the stage has written is then visible to the host, and to any later work. */
vkhist_status vkhist_stage_submit(const struct device *device, struct stage *stage);

/* Lets go of the caller's pages. */
void vkhist_stage_release_imports(const struct device *device, struct stage *stage);

/* Waits for every stage, and lets go of the caller's pages. Returns `status`, unless the device is lost. */
vkhist_status vkhist_staging_drain(struct staging *staging, vkhist_status status);

/* Frees the buffers whose size depends on the calls. The stages are idle. */
void vkhist_staging_release_buffers(struct staging *staging);

void vkhist_staging_destroy(struct staging *staging);
