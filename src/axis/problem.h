/* A description, checked and with its defaults filled in. */
#ifndef VKHIST_AXIS_PROBLEM_H
#define VKHIST_AXIS_PROBLEM_H

#include "vkhist.h"

struct axis {
    double lo, hi;
    uint32_t bins;
};

/* Rows with no gap between them are joined into one, and one row has a pitch of 0. */
struct shape {
    uint64_t width, height, pitch;
};

struct problem {
    uint32_t sample_size;
    uint32_t channels;
    struct axis axis;
    struct shape shape;
    vkhist_strategy strategy;
    uint32_t max_scratch_size;
};

vkhist_status vkhist_problem_check(const vkhist_desc *desc, struct problem *problem);

static inline uint32_t pixel_size(const struct problem *problem)
{
    return problem->sample_size * problem->channels;
}

static inline uint32_t largest_sample(const struct problem *problem)
{
    return (uint32_t)((UINT64_C(1) << (8 * problem->sample_size)) - 1);
}

static inline uint64_t pixel_count(const struct problem *problem)
{
    return problem->shape.width * problem->shape.height;
}

static inline uint64_t sample_count(const struct problem *problem)
{
    return pixel_count(problem) * problem->channels;
}

/* Bytes from the first sample to the end of the last. */
static inline uint64_t shape_size(struct shape shape, uint32_t pixel_bytes)
{
    return (shape.height - 1) * shape.pitch + shape.width * pixel_bytes;
}

#endif
