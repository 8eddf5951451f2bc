/* What a choice may depend on, and the workgroup limits that follow from it. */
#pragma once

#include "desc/geometry.h"
#include "policy/tuning.h"
#include "policy/variant.h"

struct policy_input {
    const vkhist_facts *facts;
    const struct tuning *tuning;
    const struct problem *problem;
    const struct geometry *geometry;
};

/* Shared arrays come in steps of this many words, so that most bin counts share a pipeline. */
#define SHARED_STEP 4096

static inline uint32_t max_shared_words(const struct policy_input *in)
{
    return in->facts->shared_size / WORD_SIZE / KEY_BLOCK * KEY_BLOCK;
}

/* The shared memory that a kernel takes where it could do with less. */
static inline uint32_t budget_words(const struct policy_input *in)
{
    return min_u32(in->tuning->shared_budget, in->facts->shared_size) / WORD_SIZE;
}

static inline uint32_t stepped_words(const struct policy_input *in, uint64_t words)
{
    return (uint32_t)min_u64(round_up(words, SHARED_STEP), max_shared_words(in));
}

static inline uint32_t workgroup_size(const struct policy_input *in)
{
    return power_of_two_below(min_u32(in->tuning->workgroup_size, in->facts->max_workgroup_size));
}

static inline uint32_t compute_units(const struct policy_input *in)
{
    return in->facts->compute_units ? in->facts->compute_units : in->tuning->assumed_units;
}

/* A key names one counter of one of a cell's histograms. */
static inline uint32_t key_count(const struct problem *problem)
{
    return counter_count(problem) * problem->histograms;
}

/* The most samples that a cell adds to its histograms. */
static inline uint64_t cell_samples(const struct policy_input *in)
{
    return tile_pixels(in->problem, in->geometry) * (is_mosaic(in->problem) ? 1 : in->problem->histograms);
}

/* Whether a choice may go by the input's size. A window's image is resized, and that must compile nothing. */
static inline bool size_is_fixed(const struct policy_input *in)
{
    return !reads_image(in->problem);
}

/* Whether a transform leaves a kernel no registers for pages, or for loading ahead of a cache. */
static inline bool transform_fills_registers(const struct policy_input *in)
{
    return transforms(in->problem) && !in->tuning->has_spare_registers;
}
