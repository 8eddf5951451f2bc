/* What a context holds. */
#pragma once

#include "staging/staging.h"

struct vkhist_context {
    struct device *device; /* NULL on the CPU */
    lock staging_lock;
    struct staging staging;
    bool is_lost; /* under the lock too */
};
