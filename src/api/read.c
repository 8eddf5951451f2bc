#include "api/read.h"

#include "base/status.h"

vkhist_status vkhist_read_desc(const vkhist_desc *desc, vkhist_desc *own)
{
    return READ_SIZED(vkhist_desc, weights_image_pitch, own, desc);
}

vkhist_status vkhist_read_problem(const vkhist_desc *desc, struct problem *problem)
{
    vkhist_desc own;
    TRY(vkhist_read_desc(desc, &own));
    return vkhist_problem_check(&own, problem);
}

vkhist_status vkhist_read_metering(const vkhist_metering *metering, struct settings_params *settings)
{
    vkhist_metering own = {0};
    if (metering)
        TRY(READ_SIZED(vkhist_metering, compensation, &own, metering));
    return vkhist_metering_check(&own, settings);
}

vkhist_status vkhist_read_correction(const vkhist_correction *correction, vkhist_correction *own)
{
    *own = (vkhist_correction){0};
    return correction ? READ_SIZED(vkhist_correction, target_size, own, correction) : SUCCESS;
}

vkhist_status vkhist_check_wanted(const struct problem *problem, const char *name, bool has_mask,
                                  bool has_weights)
{
    if (has_mask && !(problem->flags & VKHIST_MASKED))
        return FAIL(VKHIST_INVALID, "%s.mask is set, but desc.flags lacks VKHIST_MASKED", name);
    if (has_weights && !is_weighted(problem) && problem->histograms != 0)
        return FAIL(VKHIST_INVALID, "%s.weights is set, but desc.weights gives no type", name);
    return SUCCESS;
}
