/* Otsu's threshold, in exact arithmetic. */
#pragma once

#include <stdint.h>

uint32_t vkhist_find_otsu(const uint64_t *counts, uint32_t bins);
