/* VKHIST_TEST_PART=K/N thins the tests, so that N quick runs share their cases. A test then takes
 * every Nth of its seeds and cases from the Kth, and one forced strategy beside the automatic one. The
 * longest tests run in one part only. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

bool in_part(uint64_t index);

/* A third of the seeds in a part, or else all. For the random tests in which most seeds compile pipelines. */
uint64_t costly_seeds(uint64_t count);

/* Deals descriptions out by their type and channels, so that each part compiles only its own pipelines. */
bool desc_in_part(const vkhist_desc *desc);

/* Goes round the strategies that a caller can ask for, the automatic one first. */
vkhist_strategy nth_strategy(uint64_t n);

/* The strategy to try after this one; VKHIST_STRATEGY_CPU at the end. */
vkhist_strategy next_strategy(vkhist_strategy strategy);
