/* VKHIST_TEST_PART=K/N thins the tests, so that N quick runs do the work of one. A test then takes
 * every Nth of its seeds and cases from the Kth, and one forced strategy beside the automatic one. The
 * longest tests run in one part only. */
#ifndef TESTS_PART_H
#define TESTS_PART_H

#include "vkhist.h"

#include <stdbool.h>

bool in_part(uint64_t index);

/* Deals descriptions out by their type and channels, so that each part compiles only its own pipelines. */
bool desc_in_part(const vkhist_desc *desc);

/* The strategy to try after this one; VKHIST_STRATEGY_CPU at the end. */
vkhist_strategy next_strategy(vkhist_strategy strategy);

#endif
