#include "api/arguments.h"

#include "base/status.h"
#include "desc/check.h"
#include "policy/strategies.h"

#include <math.h>

vkhist_status vkhist_check_struct(const void *given, size_t size, const char *name)
{
    if (!given)
        return INVALID("%s is NULL", name);
    const uint32_t stated = *(const uint32_t *)given;
    if (stated != 0 && stated != size)
        return INVALID(
            "%s.struct_size is %" PRIu32
            ", not 0 or %zu; zero the struct, and build with the headers of vkhist " VKHIST_VERSION,
            name, stated, size);
    return SUCCESS;
}

vkhist_status vkhist_read_desc(const vkhist_desc *desc, struct problem *problem, struct geometry *geometry)
{
    TRY(CHECK_STRUCT(desc));
    if (desc->transform)
        TRY(vkhist_check_struct(desc->transform, sizeof *desc->transform, "desc.transform"));
    TRY(vkhist_strategy_check(desc->strategy));
    return vkhist_desc_check(desc, problem, geometry);
}

vkhist_status vkhist_read_metering(const vkhist_metering *metering, const struct problem *problem,
                                   struct geometry *geometry, struct metering_params *params)
{
    if (metering)
        TRY(CHECK_STRUCT(metering));
    return vkhist_metering_check(metering ? metering : VKHIST_METERING(.seconds = INFINITY), problem,
                                 geometry, params);
}

vkhist_status vkhist_read_correction(const vkhist_correction *correction, vkhist_correction *own)
{
    if (correction)
        TRY(CHECK_STRUCT(correction));
    *own = correction ? *correction : (vkhist_correction){0};
    return SUCCESS;
}

vkhist_status vkhist_check_wanted(const struct problem *problem, const char *name, bool has_mask,
                                  bool has_weights)
{
    if (has_mask && !(problem->flags & VKHIST_MASKED))
        return INVALID("%s.mask is set, but desc.flags lacks VKHIST_MASKED", name);
    if (has_weights && !is_weighted(problem) && problem->histograms != 0)
        return INVALID("%s.weights is set, but desc.weights gives no type", name);
    return SUCCESS;
}
