/* The corrections on the CPU: the reference, and the fallback. */
#ifndef VKHIST_CPU_REFERENCE_CORRECT_H
#define VKHIST_CPU_REFERENCE_CORRECT_H

#include "desc/problem.h"

/* All checked. */
struct correction {
    const vkhist_arrays *inputs;
    struct settings_params settings;
    const uint64_t *target;
    unsigned char *output;
};

vkhist_status vkhist_cpu_correct(const struct problem *problem, const struct correction *correction);

#endif
