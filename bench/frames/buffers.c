/* The buffers that every work needs. */
#include "frames.h"

#include <string.h>

static bool copy_now(const struct harness *harness, const struct harness_buffer *from,
                     const struct harness_buffer *to, size_t size)
{
    if (!harness_begin(harness))
        return false;
    harness_copy(harness, from, to, size);
    return harness_run(harness);
}

bool upload(const struct harness *harness, const void *from, const struct harness_buffer *to)
{
    struct harness_buffer mapped;
    bool copied = harness_buffer_create(harness, &mapped, to->size, true);
    if (copied)
        memcpy(mapped.mapped, from, (size_t)to->size);
    copied = copied && copy_now(harness, &mapped, to, (size_t)to->size);
    harness_buffer_destroy(harness, &mapped);
    return copied;
}

bool download(const struct harness *harness, const struct harness_buffer *from, void *to, size_t size)
{
    struct harness_buffer mapped;
    const bool copied =
        harness_buffer_create(harness, &mapped, size, true) && copy_now(harness, from, &mapped, size);
    if (copied)
        memcpy(to, mapped.mapped, size);
    harness_buffer_destroy(harness, &mapped);
    return copied;
}

bool bind_plan(const struct harness *harness, const vkhist_desc *desc, vkhist_buffers buffers,
               struct harness_buffer *counts, vkhist_binding **binding)
{
    vkhist_info info = {.struct_size = sizeof info};
    if (!library_ok(vkhist_get_info(harness->context, desc, &info)) ||
        !harness_buffer_create(harness, counts, info.device_counts_size, false))
        return false;
    buffers.counts = harness_whole(counts);
    return library_ok(harness_bind(harness, desc, &buffers, binding));
}
