/* The blocking calls that time_host.py times, behind a few functions that ctypes can call. */
#include "vkhist.h"

#include <stdio.h>

/* time_host.py has the same struct. */
struct call {
    uint32_t type, channels, bins, counts_luma, operation;
    double lo, hi;
    uint64_t width, height;
    const void *samples;
    const uint8_t *mask;
    void *output; /* the counts, or the corrected pixels */
    size_t output_size;
};

vkhist_context *host_open(vkhist_pick pick, uint32_t threads);
int host_call(vkhist_context *context, const struct call *call);

/* NULL if there is no such device. */
vkhist_context *host_open(vkhist_pick pick, uint32_t threads)
{
    vkhist_context *context = NULL;
    vkhist_create(VKHIST_OPTIONS(.pick = pick, .max_threads = threads), &context);
    return context;
}

/* Returns where it ran, or -1. */
int host_call(vkhist_context *context, const struct call *call)
{
    const vkhist_desc *desc =
        VKHIST_DESC(.type = (vkhist_type)call->type, .channels = call->channels, .bins = call->bins,
                    .lo = call->lo, .hi = call->hi, .width = call->width, .height = call->height,
                    .flags = call->mask ? VKHIST_MASKED : 0, .selected = call->counts_luma,
                    .select = {call->counts_luma ? VKHIST_LUMA : 0}, .luma = VKHIST_BT601,
                    .operation = (vkhist_operation)call->operation);
    const size_t pixels = (size_t)(call->width * call->height);
    vkhist_strategy ran = VKHIST_STRATEGY_AUTO;
    const vkhist_arrays *arrays =
        VKHIST_ARRAYS(.samples = call->samples,
                      .samples_size = pixels * call->channels * vkhist_type_size(desc->type),
                      .mask = call->mask, .mask_size = pixels, .counts = call->output,
                      .counts_size = call->output_size, .strategy = &ran);
    const vkhist_status status =
        call->operation ? vkhist_correct(context, desc, arrays, NULL, call->output, call->output_size)
                        : vkhist_count(context, desc, arrays);
    if (status.code == VKHIST_OK)
        return (int)ran;
    fprintf(stderr, "%s\n", status.message);
    return -1;
}
