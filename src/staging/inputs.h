/* Gives the device a part of the caller's input: its own pages, by host import, or a copy. */
#pragma once

#include "staging/staging.h"

bool vkhist_inputs_can_be_imported(const struct device *device, const struct problem *problem,
                                   const struct view *view, const vkhist_arrays *arrays);

/* Each sets the view and the inputs of `resources`, for an idle stage. A driver may refuse the import. */
bool vkhist_inputs_import(const struct device *device, struct stage *stage, const struct view *part,
                          const vkhist_arrays *arrays, struct resources *resources);
vkhist_status vkhist_inputs_copy(struct staging *staging, struct stage *stage, const struct problem *problem,
                                 const struct view *part, const vkhist_arrays *arrays,
                                 struct resources *resources);
