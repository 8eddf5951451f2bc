/* The checks of arguments that the public calls share. */
#pragma once

#include "desc/metering.h"
#include "desc/settings.h"

/* Refuses a pointer to a public struct if it is NULL, or if its struct_size is neither 0 nor right. */
#define CHECK_STRUCT(pointer) vkhist_check_struct(pointer, sizeof *(pointer), #pointer)
vkhist_status vkhist_check_struct(const void *given, size_t size, const char *name);

vkhist_status vkhist_read_desc(const vkhist_desc *desc, struct problem *problem, struct geometry *geometry);

/* Each takes NULL for the defaults. */
vkhist_status vkhist_read_metering(const vkhist_metering *metering, const struct problem *problem,
                                   struct geometry *geometry, struct metering_params *params);
vkhist_status vkhist_read_correction(const vkhist_correction *correction, vkhist_correction *own);

/* A mask or weights that the description does not ask for would be ignored, and the counts wrong. */
vkhist_status vkhist_check_wanted(const struct problem *problem, const char *name, bool has_mask,
                                  bool has_weights);
