#include "policy/tuning.h"

enum vendor {
    VENDOR_AMD = 0x1002,
    VENDOR_APPLE = 0x106b,
    VENDOR_NVIDIA = 0x10de,
    VENDOR_INTEL = 0x8086,
};

struct tuning vkhist_tuning_for(const vkhist_facts *facts)
{
    /* Not measured: sizes that any GPU runs well. Each vendor changes what is known of its hardware. */
    struct tuning tuning = {
        .workgroup_size = 256,
        .groups_per_unit = 4,
        .assumed_units = 16,
        .shared_budget = 16384,
        .max_copies = 16,
        .line_size = 64,
        .min_vectors = 4,
        .tiny_samples = 4096,
    };
    switch (facts->vendor_id) {
    case VENDOR_NVIDIA:
        tuning.workgroup_size = 1024;
        tuning.groups_per_unit = 2;
        tuning.assumed_units = 64;
        tuning.shared_budget = 49152;
        tuning.max_copies = 32;
        tuning.line_size = 128;
        break;
    case VENDOR_AMD:
        /* Not measured. A compute unit has 64 KiB of shared memory in 32 banks. RDNA, which alone has
         * subgroups of 32, doubled GCN's line. */
        tuning.workgroup_size = 512;
        tuning.groups_per_unit = 2;
        tuning.assumed_units = 64;
        tuning.shared_budget = 32768;
        tuning.max_copies = 32;
        tuning.line_size = facts->min_subgroup_size <= 32 ? 128 : 64;
        break;
    case VENDOR_INTEL:
        /* Not measured. Shared memory has 16 banks; 32 copies give two subgroups a set each. */
        tuning.workgroup_size = 512;
        tuning.groups_per_unit = 2;
        tuning.assumed_units = facts->kind == VKHIST_DEVICE_DISCRETE ? 32 : 8;
        tuning.shared_budget = 32768;
        tuning.max_copies = 32;
        break;
    case VENDOR_APPLE:
        /* Not measured. */
        tuning.workgroup_size = 512;
        tuning.groups_per_unit = 2;
        tuning.assumed_units = 40;
        tuning.shared_budget = 32768;
        tuning.max_copies = 32;
        tuning.line_size = 128;
        tuning.fast_global_atomics = true;
        break;
    default:
        break;
    }
    return tuning;
}
