/* Runs one check: makes its input, and gives that to the device and to the CPU. */
#include "commands/selftest/outcome.h"

#include <stdlib.h>

/* The largest image that every Vulkan device allows. */
#define MAX_IMAGE_SIDE 4096

static vkhist_status run_blocking(vkhist_context *context, const vkhist_desc *desc, struct outcome *outcome)
{
    const vkhist_arrays *arrays = &outcome->arrays;
    if (desc->operation == VKHIST_EXPOSURE)
        return vkhist_meter(context, desc, arrays, NULL, &outcome->exposure);
    if (desc->operation == VKHIST_DRAW_WAVEFORM)
        return vkhist_draw(context, desc, arrays, VKHIST_SCOPE(.width = SCOPE_WIDTH, .height = SCOPE_HEIGHT),
                           outcome->pixels, outcome->pixels_size);
    return outcome->pixels
               ? vkhist_correct(context, desc, arrays, NULL, outcome->pixels, outcome->pixels_size)
               : vkhist_count(context, desc, arrays);
}

static struct verdict run_both(const struct devices *devices, const struct check *check,
                               const vkhist_desc *desc, struct outcome *got, struct outcome *expected)
{
    vkhist_context *blocking = check->route == SMALL_CHUNKS ? devices->small_chunks : devices->one_chunk;
    vkhist_status status = check->route == RECORDED
                               ? run_recorded(&devices->harness, *desc, check->format, got)
                               : run_blocking(blocking, desc, got);
    if (status.code == VKHIST_OK)
        status = run_blocking(devices->cpu, desc, expected);
    if (status.code == VKHIST_OK)
        return outcome_compare(got, expected);
    struct verdict verdict = wrong("%s", status.message);
    verdict.outcome = status.code == VKHIST_UNSUPPORTED ? SKIPPED : WRONG;
    return verdict;
}

struct verdict run_check(const struct devices *devices, const struct check *check)
{
    vkhist_desc desc = check->desc;
    desc.struct_size = sizeof desc;
    const uint32_t channels = desc.ycbcr ? 3 : desc.channels ? desc.channels : 1;
    desc.width = ROW_PIXELS;
    /* As many samples of each type, since the CPU's time goes with those. */
    desc.height = devices->size / sizeof(uint32_t) / channels / ROW_PIXELS;
    if (check->format && desc.height > MAX_IMAGE_SIDE)
        desc.height = MAX_IMAGE_SIDE;
    vkhist_info info = {.struct_size = sizeof info};
    const vkhist_status status = vkhist_get_info(devices->cpu, &desc, &info);
    if (status.code != VKHIST_OK)
        return wrong("%s", status.message);

    const size_t pixels = (size_t)(desc.width * desc.height);
    void *samples = make_samples(desc.type, pixels * channels);
    void *mask = info.mask_size ? make_samples(VKHIST_U8, pixels) : NULL;
    void *weights = info.weights_size ? make_weights(desc.weights, pixels) : NULL;
    const vkhist_arrays *inputs =
        VKHIST_ARRAYS(.samples = samples, .samples_size = (size_t)info.samples_size, .mask = mask,
                      .mask_size = (size_t)info.mask_size, .weights = weights,
                      .weights_size = (size_t)info.weights_size);
    struct outcome got = {0};
    struct outcome expected = {0};
    const bool ready = samples && (mask || !info.mask_size) && (weights || !info.weights_size) &&
                       outcome_create(&got, check, &info, *inputs) &&
                       outcome_create(&expected, check, &info, *inputs);
    const struct verdict verdict =
        ready ? run_both(devices, check, &desc, &got, &expected) : wrong("out of host memory");
    outcome_free(&got);
    outcome_free(&expected);
    free(samples);
    free(mask);
    free(weights);
    return verdict;
}
