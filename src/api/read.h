/* The checks that the public calls share. */
#ifndef VKHIST_API_READ_H
#define VKHIST_API_READ_H

#include "api/sized.h"
#include "desc/settings.h"

vkhist_status vkhist_read_desc(const vkhist_desc *desc, vkhist_desc *own);
vkhist_status vkhist_read_problem(const vkhist_desc *desc, struct problem *problem);

/* Each takes NULL for the defaults. */
vkhist_status vkhist_read_metering(const vkhist_metering *metering, struct settings_params *settings);
vkhist_status vkhist_read_correction(const vkhist_correction *correction, vkhist_correction *own);

/* A mask or weights that the description does not ask for would be ignored, and the counts wrong. */
vkhist_status vkhist_check_wanted(const struct problem *problem, const char *name, bool has_mask,
                                  bool has_weights);

#endif
