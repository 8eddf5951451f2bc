/* The operations that draw a scope: what they count, how it looks, and the settings of each drawing. */
#pragma once

#include "desc/geometry.h"

/* Gives `desc` what a kind of scope implies, before its channels and bins are checked. */
vkhist_status vkhist_scope_complete(vkhist_desc *desc, uint32_t kind);

/* Gives an axis the defaults that its type and its colours have left open. */
void vkhist_scope_default_axis(const struct problem *problem, vkhist_axis *axis);

/* Once the rest of the problem is set. */
vkhist_status vkhist_scope_check(const vkhist_desc *desc, struct problem *problem);

/* `params` gets all but the stride. */
vkhist_status vkhist_drawing_check(const vkhist_scope *scope, const struct problem *problem,
                                   const struct geometry *geometry, struct scope_params *params);
