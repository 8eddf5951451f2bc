/* The corrections on the CPU: the reference, and the fallback. */
#ifndef VKHIST_CPU_REFERENCE_CORRECT_H
#define VKHIST_CPU_REFERENCE_CORRECT_H

#include "desc/settings.h"

vkhist_status vkhist_cpu_correct(const struct problem *problem, const struct geometry *geometry,
                                 const struct correction *correction);

#endif
