/* Finds the tuning that suits a device, from its vendor's. */
#ifndef VKHIST_TUNE_SEARCH_H
#define VKHIST_TUNE_SEARCH_H

#include "staging/staging.h"

vkhist_status vkhist_search_tuning(struct staging *staging, struct tuning *best);

#endif
