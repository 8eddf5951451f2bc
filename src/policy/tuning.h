/* The numbers that differ between makers of GPUs. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>
#include <string.h>

enum vendor {
    VENDOR_AMD = 0x1002,
    VENDOR_APPLE = 0x106b,
    VENDOR_NVIDIA = 0x10de,
    VENDOR_INTEL = 0x8086,
};

/* Whether it is as slow as a driver on the CPU, as a virtual GPU with lavapipe behind it is. The tests'
 * simulated GPUs are not taken so, though max_items in policy.c must still give them lavapipe's bound on
 * loops. */
static inline bool is_software(const vkhist_facts *facts)
{
    return facts->kind == VKHIST_DEVICE_SOFTWARE ||
           (facts->kind == VKHIST_DEVICE_OTHER && strstr(facts->name, "llvmpipe"));
}

struct tuning {
    uint32_t workgroup_size;
    uint32_t unit_invocations; /* that keep one compute unit busy */
    uint32_t unit_shared;      /* bytes of shared memory for all the workgroups on a unit */
    uint32_t assumed_units;    /* where the driver does not say */
    uint32_t shared_budget;    /* bytes that a workgroup spends on copies, or on the cache */
    uint32_t max_copies;       /* of a private histogram */
    uint32_t line_size;        /* bytes in a cache line */
    uint32_t tiny_samples;     /* up to here, clearing and flushing shared memory costs more than it saves */
    uint32_t hot_key_slots;    /* at most */
    uint32_t min_buckets;
    uint32_t packed_bits; /* with fewer than this for each key, partitioning is faster */
    uint32_t
        packed_density; /* samples a key: with fewer, flushing packed counters costs more than they save */
    uint32_t partition_samples; /* in one piece: with fewer, the second dispatch costs more than it saves */
    uint32_t short_group_items; /* for each invocation, where many short workgroups beat one wave; or 0 */
    uint32_t small_cell_pixels; /* tiles or images up to this size get the next two */
    uint32_t small_workgroup_size;
    uint32_t small_cell_copies;
    /* The lanes whose shared atomics queue up if they meet; 0 where equal ones are merged anyway. */
    uint32_t colliding_lanes;
    uint32_t round_vectors;   /* that an invocation loads from a buffer at once */
    uint32_t round_squares;   /* likewise, that it gathers from an image of one channel */
    bool reads_ahead;         /* it loads a round while it counts the one before */
    bool unrolls;             /* the loops of kernels that do little for each pixel */
    bool has_fast_products;   /* of 32-bit integers: they cost no more than a shift */
    bool has_spare_registers; /* for a transform beside a cache, and a deep mosaic's long rounds */
    uint32_t global_atomics;  /* 1 if they are so fast that no hot-key cache pays */
};

struct tuning vkhist_tuning_for(const vkhist_facts *facts);
