/* Checks the numbers that an operation gets anew each time, and turns them into what the kernels take. */
#ifndef VKHIST_DESC_SETTINGS_H
#define VKHIST_DESC_SETTINGS_H

#include "desc/problem.h"

vkhist_status vkhist_metering_check(const vkhist_metering *metering, struct settings_params *settings);

/* `tile_pixels` and `bins` are for CLAHE's limit. */
vkhist_status vkhist_correction_check(const vkhist_correction *correction, uint64_t tile_pixels,
                                      uint32_t bins, struct settings_params *settings);

/* The numbers of the problem that both a kernel and the CPU work from. It has no places and no settings. */
struct post_params vkhist_post_of(const struct problem *problem);
struct apply_params vkhist_apply_of(const struct problem *problem);

#endif
