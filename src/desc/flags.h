/* Every flag of the public headers, and the field that it belongs in. */
#pragma once

#include "vkhist.h"

enum flags_of {
    FLAGS_OF_AXIS = 1 << 0,
    FLAGS_OF_DESC = 1 << 1,
    FLAGS_OF_ARRAYS = 1 << 2, /* and of vkhist_record */
    FLAGS_OF_METERING = 1 << 3,
    FLAGS_OF_OPTIONS = 1 << 4,
    FLAGS_OF_VULKAN = 1 << 5,
    FLAGS_OF_BUFFERS = 1 << 6,
};

/* Refuses any flag that belongs to none of the `owners`. `name` is that of the struct, or "" for an argument.
 */
vkhist_status vkhist_flags_check(uint32_t flags, uint32_t owners, const char *name);
