#include "axis/problem.h"

#include "base/status.h"

#include <inttypes.h>
#include <math.h>

#define DEFAULT_U32_BINS 256
#define DEFAULT_MAX_SCRATCH_SIZE (256 << 20)

/* Far above any memory, and low enough that sums of sizes and offsets cannot wrap. */
#define MAX_INPUT_SIZE (UINT64_C(1) << 62)

static vkhist_status check_axis(const vkhist_desc *desc, struct problem *problem)
{
    struct axis axis = {.lo = desc->lo, .hi = desc->hi, .bins = desc->bins};
    if (axis.lo == 0 && axis.hi == 0)
        axis.hi = largest_sample(problem) + 1.0;
    if (!isfinite(axis.lo) || !isfinite(axis.hi))
        return FAIL(VKHIST_INVALID, "desc.lo is %g and desc.hi is %g; both must be finite", axis.lo, axis.hi);
    if (axis.lo >= axis.hi)
        return FAIL(VKHIST_INVALID, "desc.lo is %.17g; it must be below desc.hi, %.17g", axis.lo, axis.hi);
    if (axis.bins > VKHIST_MAX_BINS)
        return FAIL(VKHIST_INVALID, "desc.bins is %" PRIu32 "; the limit is %d", axis.bins, VKHIST_MAX_BINS);
    if (axis.bins == 0) {
        double bins = desc->type == VKHIST_U32 ? DEFAULT_U32_BINS : ceil(axis.hi - axis.lo);
        if (bins > VKHIST_MAX_BINS)
            return FAIL(VKHIST_INVALID,
                        "desc.bins is unset, and one bin for each value from %g to %g is past "
                        "the limit of %d",
                        axis.lo, axis.hi, VKHIST_MAX_BINS);
        axis.bins = (uint32_t)bins;
    }
    problem->axis = axis;
    return SUCCESS;
}

static vkhist_status check_shape(const vkhist_desc *desc, struct problem *problem)
{
    if (desc->width > MAX_INPUT_SIZE / pixel_size(problem))
        return FAIL(VKHIST_INVALID, "desc.width is %" PRIu64 "; the input's limit is 2^62 bytes",
                    desc->width);
    uint64_t row_size = desc->width * pixel_size(problem);
    uint64_t height = desc->height ? desc->height : 1;
    uint64_t pitch = desc->pitch ? desc->pitch : row_size;
    if (pitch < row_size)
        return FAIL(VKHIST_INVALID,
                    "desc.pitch is %" PRIu64 "; it must be at least a row's %" PRIu64 " bytes", pitch,
                    row_size);
    if (row_size != 0 && height - 1 > (MAX_INPUT_SIZE - row_size) / pitch)
        return FAIL(VKHIST_INVALID,
                    "desc.height is %" PRIu64 " at a pitch of %" PRIu64 "; the input's limit is 2^62 bytes",
                    height, pitch);
    if (pitch == row_size || height == 1 || row_size == 0)
        problem->shape = (struct shape){.width = desc->width * height, .height = 1};
    else
        problem->shape = (struct shape){.width = desc->width, .height = height, .pitch = pitch};
    return SUCCESS;
}

vkhist_status vkhist_problem_check(const vkhist_desc *desc, struct problem *problem)
{
    if ((unsigned)desc->type > VKHIST_U32)
        return FAIL(VKHIST_INVALID, "desc.type is %d; it must be VKHIST_U8, U16 or U32", (int)desc->type);
    if (desc->channels > VKHIST_MAX_CHANNELS)
        return FAIL(VKHIST_INVALID, "desc.channels is %" PRIu32 "; the limit is %d", desc->channels,
                    VKHIST_MAX_CHANNELS);
    if ((unsigned)desc->strategy >= VKHIST_STRATEGY_CPU)
        return FAIL(VKHIST_INVALID,
                    "desc.strategy is %d; it must be auto, private, cache, global, packed or partition",
                    (int)desc->strategy);
    static const uint32_t sample_sizes[] = {[VKHIST_U8] = 1, [VKHIST_U16] = 2, [VKHIST_U32] = 4};
    *problem = (struct problem){
        .sample_size = sample_sizes[desc->type],
        .channels = desc->channels ? desc->channels : 1,
        .strategy = desc->strategy,
        .max_scratch_size = desc->max_scratch_size ? desc->max_scratch_size : DEFAULT_MAX_SCRATCH_SIZE,
    };
    TRY(check_axis(desc, problem));
    return check_shape(desc, problem);
}
