/* Adds the results that a device wrote to the caller's arrays. */
#ifndef VKHIST_STAGING_DELIVER_H
#define VKHIST_STAGING_DELIVER_H

#include "policy/layout.h"

void vkhist_deliver(const struct problem *problem, const struct layout *layout, const void *results,
                    const vkhist_arrays *arrays);

#endif
