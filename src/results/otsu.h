/* Otsu's threshold, in exact arithmetic. */
#ifndef VKHIST_RESULTS_OTSU_H
#define VKHIST_RESULTS_OTSU_H

#include <stdint.h>

uint32_t vkhist_find_otsu(const uint64_t *counts, uint32_t bins);

#endif
