/* What a context holds. */
#pragma once

#include "cpu/count.h"
#include "staging/staging.h"

/* A thread that readies the device for a problem, while the CPU takes the calls. */
struct warm_up {
    lock start_lock;
    struct thread thread;
    bool needs_joining;
    atomic is_running;
    struct problem problem; /* its edges may be gone */
    struct geometry geometry;
};

struct vkhist_context {
    struct device *device; /* NULL on the CPU */
    bool is_reference;
    bool routes; /* the caller named no device */
    struct cpu cpu;
    lock staging_lock;
    struct staging staging;
    atomic is_lost;
    atomic slowness; /* the bits of an f32: see policy/routing.h */
    struct warm_up warm_up;
};
