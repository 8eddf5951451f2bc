/* The corrections on the CPU: the reference, and the fallback. */
#pragma once

#include "desc/settings.h"

vkhist_status vkhist_cpu_correct(const struct problem *problem, const struct geometry *geometry,
                                 const struct correction *correction);
