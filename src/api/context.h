/* What a context holds. */
#pragma once

#include "cpu/count.h"
#include "staging/warm_up.h"

struct vkhist_context {
    struct device *device; /* NULL on the CPU */
    bool is_reference;
    bool routes; /* the caller named no device */
    struct cpu cpu;
    struct staging staging;
    atomic slowness; /* the bits of an f32: see policy/routing.h */
    struct warm_up warm_up;
};

/* Whether the context has a device, and that has kernels for the problem's types. */
static inline bool has_kernels(const vkhist_context *context, const struct problem *problem)
{
    return context->device && !is_double(problem->weights);
}
