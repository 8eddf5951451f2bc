/* Puts pixels through a correction's LUTs, a block at a time. reference/correct.c is the plain form. */
#pragma once

#include "cpu/clahe.h"
#include "cpu/reference/correct.h"

/* `part` is of one image, and `mapping` and for CLAHE `corners` are that image's. */
void vkhist_apply_mapping(const struct problem *problem, const struct geometry *geometry,
                          const struct mapping *mapping, const struct corner_entry *corners,
                          const struct view *part, const struct correction *correction);
