/* Finds the tuning that suits a device, from its vendor's. */
#pragma once

#include "staging/staging.h"

vkhist_status vkhist_search_tuning(struct staging *staging, struct tuning *best);
