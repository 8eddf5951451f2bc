/* vkhist_meter. */
#include "api/arguments.h"
#include "api/blocking.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "desc/operation.h"
#include "results/arrays.h"
#include "results/exposure.h"

#include <math.h>

/* The input streams through in chunks, so it is only counted, and the counts are metered afterwards. The bins
 * take the pre-exposure, which spares each pixel a product. */
static vkhist_status to_counting(const struct problem *problem, float pre_exposure, struct geometry *geometry,
                                 struct problem *counting)
{
    const double unscale = is_scale(pre_exposure) ? unscale_of(pre_exposure) : 1;
    *counting = vkhist_only_counting(problem);
    counting->axis[0].lo /= unscale;
    counting->axis[0].hi /= unscale;
    geometry->unscale = 0;
    if (geometry->pattern.radius == 0)
        counting->colour.reading &= ~READ_METERED;
    vkhist_geometry_join_rows(counting, geometry);
    return vkhist_axis_check(&counting->axis[0], "with metering.pre_exposure, desc");
}

static vkhist_status meter(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays,
                           const vkhist_metering *metering, vkhist_exposure *exposure)
{
    REQUIRE_POINTER(context);
    REQUIRE_POINTER(exposure);
    TRY(CHECK_STRUCT(desc));
    vkhist_desc metered = *desc;
    if (metered.operation != VKHIST_COUNT_ONLY && metered.operation != VKHIST_EXPOSURE)
        return INVALID("desc.operation is %d; vkhist_meter takes 0 or VKHIST_EXPOSURE",
                       (int)metered.operation);
    metered.operation = VKHIST_EXPOSURE;
    struct problem problem;
    struct geometry geometry;
    struct metering_params settings;
    vkhist_arrays own;
    TRY(vkhist_read_desc(&metered, &problem, &geometry));
    TRY(vkhist_read_metering(metering, &problem, &geometry, &settings));
    TRY(vkhist_blocking_begin(context, &problem, &geometry, arrays, &own));

    struct problem counting;
    TRY(to_counting(&problem, settings.pre_exposure < 0 ? exposure->scale : settings.pre_exposure, &geometry,
                    &counting));
    vkhist_status status = vkhist_results_create(&counting, &own);
    if (status.code == VKHIST_OK)
        status = vkhist_route(context, &(struct call){&counting, &geometry, &own, NULL}, own.strategy);
    if (status.code == VKHIST_OK)
        vkhist_exposure_advance(&problem, &own, &settings, exposure);
    vkhist_results_destroy(&own);
    return status;
}

vkhist_status vkhist_meter(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays,
                           const vkhist_metering *metering, vkhist_exposure *exposure)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, meter(context, desc, arrays, metering, exposure));
}
