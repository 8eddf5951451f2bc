#include "policy/tuning.h"

#include <string.h>

/* Measured on NVIDIA's H100, and taken over by every row.
 *   hot_key_slots        1024 is 5% slower on 64 hot bins, on an H200
 *   min_buckets        at 256K bins, 64 and 256 are 9% and 4% slower on uniform data
 *   packed_bits        with 2, partition is 9% faster in the mean, and 40% on low-entropy data
 *   packed_density     at 64K bins, counters begin to pay between 8 and 16
 *   partition_samples  at 256K bins, where it draws level with global atomics
 *   tiny_samples       at 8K bins global wins by 0.9 us there, and loses at 4096 samples
 *   small_cell_pixels  4096 images of 64x64 take twice as long without the next two; the size is not measured
 *   small_workgroup_size  there 128 is 25% slower
 *   small_cell_copies  there 16 is twice as slow
 *   round_vectors      4 is up to 25% slower with a mask; 1 is 18% slower on a joint histogram
 *   round_squares      2 is 6% slower on a 4K frame
 *   reads_ahead        up to 10% faster on buffers, and 3% on a 4K exposure */
#define CROSSOVERS                                                                                           \
    .hot_key_slots = 2048, .min_buckets = 128, .packed_bits = 4, .packed_density = 12,                       \
    .partition_samples = 1 << 20, .tiny_samples = 1024, .small_cell_pixels = 1 << 14,                        \
    .small_workgroup_size = 256, .small_cell_copies = 4, .round_vectors = 2, .round_squares = 4,             \
    .reads_ahead = true, .unrolls = true

/* Measured on an H100, with 1 GiB of input where no frame is named. */
static const struct tuning nvidia = {
    .workgroup_size = 1024,   /* 512 is 4% slower on bytes */
    .unit_invocations = 2048, /* 1024 is 1% slower on 16 bins */
    .unit_shared = 63 << 10,  /* a second 32 KiB workgroup on a unit makes a 4K frame 11% slower */
    .assumed_units = 64,
    .shared_budget = 48 << 10, /* a 32 KiB cache is 7 to 70% slower at 32K bins */
    .max_copies = 32,          /* 16 is 14% slower on a 4K frame */
    .line_size = 128,
    .colliding_lanes = 0,        /* subgroup is 28 to 36% slower than private on u32 */
    .short_group_items = 8,      /* 1 to 3% faster than one wave on 16 and 256 bins; 4 is up to 15% slower */
    .has_fast_products = true,   /* 2% faster on a 4K frame of RGBA8 */
    .has_spare_registers = true, /* AMD's and Intel's compilers would spill */
    CROSSOVERS,
};

/* The rows from here on are not measured. They follow from the hardware's sizes. */

/* A compute unit has 64 KiB of shared memory in 32 banks, which serve a subgroup of 64 in halves. */
static const struct tuning amd = {
    .workgroup_size = 512,
    .unit_invocations = 2048,
    .unit_shared = 64 << 10,
    .assumed_units = 64,
    .shared_budget = 32 << 10,
    .max_copies = 32,
    .line_size = 64,
    .colliding_lanes = 32,
    CROSSOVERS,
};

/* Shared memory has 16 banks, so 32 copies give neighbouring subgroups a set each. */
static const struct tuning intel = {
    .workgroup_size = 512,
    .unit_invocations = 1024,
    .unit_shared = 64 << 10,
    .assumed_units = 32,
    .shared_budget = 32 << 10,
    .max_copies = 32,
    .line_size = 64,
    .colliding_lanes = 16,
    CROSSOVERS,
};

static const struct tuning apple = {
    .workgroup_size = 512,
    .unit_invocations = 1024,
    .unit_shared = 64 << 10,
    .assumed_units = 40,
    .shared_budget = 32 << 10,
    .max_copies = 32,
    .line_size = 128,
    .colliding_lanes = 32,
    CROSSOVERS,
    .global_atomics = 1,
};

static const struct tuning other = {
    .workgroup_size = 256,
    .unit_invocations = 512,
    .unit_shared = 32 << 10,
    .assumed_units = 16,
    .shared_budget = 16 << 10,
    .max_copies = 16,
    .line_size = 64,
    .colliding_lanes = 16,
    CROSSOVERS,
};

/* Intel's designs up to Ice Lake, by the high byte of their device IDs in Mesa's include/pci_ids. */
static bool is_before_xe(uint32_t device_id)
{
    static const uint8_t families[] = {0x01, 0x04, 0x0a, 0x0c, 0x0d, 0x0f, 0x16, 0x19, 0x1a, 0x22,
                                       0x31, 0x3e, 0x45, 0x4e, 0x59, 0x5a, 0x87, 0x8a, 0x9b};
    return memchr(families, (int)(device_id >> 8), sizeof families) != NULL;
}

struct tuning vkhist_tuning_for(const vkhist_facts *facts)
{
    struct tuning tuning = facts->vendor_id == VENDOR_NVIDIA  ? nvidia
                           : facts->vendor_id == VENDOR_AMD   ? amd
                           : facts->vendor_id == VENDOR_INTEL ? intel
                           : facts->vendor_id == VENDOR_APPLE ? apple
                                                              : other;
    /* RDNA, which alone of AMD's designs has subgroups of 32, doubled GCN's line. */
    if (facts->vendor_id == VENDOR_AMD && facts->min_subgroup_size <= 32)
        tuning.line_size = 128;
    if (facts->vendor_id == VENDOR_INTEL && facts->kind == VKHIST_DEVICE_INTEGRATED)
        tuning.assumed_units = 8;
    /* Those have too few threads to run 512 invocations 8 at a time, and 16 at a time leaves each half the
     * registers: half of the pipelines then spill. */
    if (facts->vendor_id == VENDOR_INTEL && is_before_xe(facts->device_id))
        tuning.workgroup_size = 256;
    /* A driver on the CPU makes its atomics one by one anyway, and its ballots too. It is slow to compile. */
    if (facts->kind == VKHIST_DEVICE_SOFTWARE) {
        tuning.colliding_lanes = 0;
        tuning.unrolls = false;
        tuning.has_fast_products = true;
    }
    return tuning;
}
