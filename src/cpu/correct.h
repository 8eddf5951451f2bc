/* The CPU backend's corrections. */
#pragma once

#include "cpu/count.h"
#include "desc/settings.h"

/* There is a pixel to correct, unless it only measures. With no `cpu`, the reference takes each step. */
vkhist_status vkhist_cpu_correct(struct cpu *cpu, const struct problem *problem,
                                 const struct geometry *geometry, const struct correction *correction);
