#include "record/buffers.h"

#include "base/numbers.h"
#include "base/status.h"

#include <inttypes.h>

struct use {
    const char *name;
    const VkDescriptorBufferInfo *buffer;
    uint64_t size; /* 0 if the buffer is not used */
    uint32_t alignment;
    bool written;
};

static vkhist_status check_use(const struct use *use)
{
    const char *name = use->name;
    const VkDescriptorBufferInfo *buffer = use->buffer;
    if (buffer->offset % use->alignment != 0)
        return FAIL(VKHIST_INVALID, "buffers.%s.offset is %" PRIu64 "; it must be a multiple of %" PRIu32,
                    name, buffer->offset, use->alignment);
    if (!buffer->buffer)
        return FAIL(VKHIST_INVALID, "buffers.%s.buffer is null", name);
    if (buffer->range == VK_WHOLE_SIZE || buffer->range > UINT64_MAX - buffer->offset)
        return FAIL(VKHIST_INVALID,
                    "buffers.%s.range must be the buffer's size less the offset, not VK_WHOLE_SIZE "
                    "or past 2^64",
                    name);
    uint64_t skipped = buffer->offset % sizeof(uint32_t);
    uint64_t needed = round_up(skipped + use->size, sizeof(uint32_t)) - skipped;
    if (buffer->range < needed)
        return FAIL(VKHIST_INVALID, "buffers.%s.range is %" PRIu64 "; the plan needs %" PRIu64 " bytes%s",
                    name, buffer->range, needed, needed == use->size ? "" : ", to the end of a 32-bit word");
    return SUCCESS;
}

static vkhist_status check_apart(const struct use *a, const struct use *b)
{
    if (a->buffer->buffer == b->buffer->buffer && a->buffer->offset < b->buffer->offset + b->size &&
        b->buffer->offset < a->buffer->offset + a->size)
        return FAIL(VKHIST_INVALID, "buffers.%s and buffers.%s overlap", a->name, b->name);
    return SUCCESS;
}

vkhist_status vkhist_buffers_check(const vkhist_plan *plan, const struct resources *resources)
{
    const vkhist_buffers *buffers = &resources->buffers;
    if (buffers->reserved != 0)
        return FAIL(VKHIST_INVALID, "buffers.reserved is %" PRIu32 "; it must be 0", buffers->reserved);
    const struct use uses[] = {
        {"counts", &buffers->counts, plan->choice.layout.size, sizeof(uint32_t), true},
        {"samples", &buffers->samples, vkhist_view_reach(&resources->view, SAMPLES), 1, false},
        {"mask", &buffers->mask, vkhist_view_reach(&resources->view, MASK), 1, false},
        {"weights", &buffers->weights, vkhist_view_reach(&resources->view, WEIGHTS), 1, false},
        {"scratch", &buffers->scratch, buffers->scratch.buffer ? plan->choice.queues.size : 0, VECTOR_SIZE,
         true},
    };
    for (const struct use *use = uses; use < uses + COUNT_OF(uses); use++) {
        if (use->size == 0)
            continue;
        TRY(check_use(use));
        for (const struct use *earlier = uses; earlier < use; earlier++) {
            if (earlier->size != 0 && (use->written || earlier->written))
                TRY(check_apart(use, earlier));
        }
    }
    return SUCCESS;
}
