#include "policy/steps.h"

#include "desc/window.h"
#include "policy/loaders.h"

/* Kernels that do much for each of few items are spread over the device by a small workgroup. */
#define TASK_WORKGROUP_SIZE 64

static uint32_t range_options(const struct problem *problem)
{
    uint32_t options = 0;
    for (const vkhist_axis *axis = problem->axis; axis < problem->axis + problem->axes; axis++) {
        if (is_automatic(axis))
            options |= is_even(axis) ? OPTION_EVEN : OPTION_LOG;
    }
    return options;
}

static void choose_sum_steps(const struct policy_input *in, struct variant *steps)
{
    const struct problem *problem = in->problem;
    const struct type type = problem->type;
    if (reduces(problem))
        steps[STEP_REDUCE] = vkhist_reduce_variant(in, steps[STEP_COUNT].options & OPTION_CODES);
    if (has_automatic_range(problem))
        steps[STEP_RANGE] = (struct variant){.kernel = "range",
                                             .workgroup_size = TASK_WORKGROUP_SIZE,
                                             .sample_size = type.size,
                                             .kind = type.kind,
                                             .axes = problem->axes,
                                             .options = range_options(problem)};
    if (problem->flags & VKHIST_STATS)
        steps[STEP_STATS] = (struct variant){.kernel = "stats",
                                             .workgroup_size = TASK_WORKGROUP_SIZE,
                                             .sample_size = type.size,
                                             .kind = type.kind};
    /* A meter rounds the sums of small weights itself. */
    if (is_weighted(problem) && !(meters(problem) && has_small_weights(problem)))
        steps[STEP_TOTAL] = (struct variant){.kernel = "weights_total",
                                             .workgroup_size = TASK_WORKGROUP_SIZE,
                                             .weight_kind = problem->weights.kind};
}

/* The meter also takes the counters for samples outside, and is quickest with an invocation for each. */
static struct variant exposure_variant(const struct policy_input *in)
{
    const uint32_t size = min_u32(workgroup_size(in), MAX_METER_SIZE);
    return (struct variant){
        .kernel = "exposure",
        .workgroup_size = size,
        .slots = (uint32_t)divide_up(counter_count(in->problem), size),
        .buckets = (uint32_t)in->problem->cells,
        .weight_size = in->problem->weights.size,
    };
}

static uint32_t apply_flags(const struct problem *problem)
{
    const struct operation *operation = problem->operation;
    const bool widens = max_code_of(problem) != vkhist_last_ordinal(problem->stored) &&
                        !problem->colour.is_shallow && !problem->is_video;
    const bool gives_halves =
        is_float(input_type(problem)) &&
        (reads_image(problem) ? !problem->format.is_wide : input_type(problem).size == 2);
    return (operation->blends_tiles ? APPLY_BLENDED : 0) | (operation->drops_colour ? APPLY_GREY : 0) |
           (looks_up_colours(problem) ? APPLY_POOLED : 0) | (cell_luts(problem) > 1 ? APPLY_PER_CHANNEL : 0) |
           (scales_chroma(problem) ? APPLY_CONTRAST : 0) | (gives_halves ? APPLY_HALVES : 0) |
           (interpolates(problem) ? APPLY_INTERPOLATED : 0) | (widens ? APPLY_WIDENED : 0) |
           (problem->colour.params.black != 0 ? APPLY_LIMITED : 0);
}

static struct variant apply_variant(const struct policy_input *in)
{
    const struct problem *problem = in->problem;
    struct variant variant = {
        .kernel = "apply",
        .workgroup_size = min_u32(workgroup_size(in), in->tuning->small_workgroup_size),
        .sample_size = problem->type.size,
        .reading = (problem->colour.reading & (READ_CODES | READ_ENCODING | READ_PADDED | READ_OWN_DEPTH |
                                               READ_ALPHA_FIRST | READ_PACKED | READ_WINDOW)) |
                   (problem->colour.is_shallow ? READ_SHALLOW : 0),
        .applying = apply_flags(problem),
    };
    vkhist_fit_colours(in, &variant);
    return variant;
}

static void choose_window_steps(const struct policy_input *in, struct variant *steps)
{
    const struct problem raw = vkhist_window_problem(in->problem);
    if (in->problem->window.is_automatic)
        steps[STEP_REDUCE] =
            vkhist_reduce_variant(&(struct policy_input){in->facts, in->tuning, &raw, in->geometry}, false);
    steps[STEP_WINDOW] = (struct variant){.kernel = "window",
                                          .workgroup_size = TASK_WORKGROUP_SIZE,
                                          .sample_size = raw.type.size,
                                          .kind = raw.type.kind};
}

static void choose_post_steps(const struct policy_input *in, struct variant *steps)
{
    const struct problem *problem = in->problem;
    const uint32_t size = min_u32(workgroup_size(in), MAX_SCAN_SIZE);
    if (problem->fraction_count != 0)
        steps[STEP_CUMULATE] =
            (struct variant){.kernel = "quantiles", .workgroup_size = size, .channels = problem->histograms};
    else if (problem->flags & VKHIST_CUMULATIVE)
        steps[STEP_CUMULATE] = (struct variant){.kernel = "cumulate", .workgroup_size = size};
    if (problem->flags & VKHIST_OTSU)
        steps[STEP_OTSU] = (struct variant){.kernel = "otsu", .workgroup_size = size};
    if (meters(problem))
        steps[STEP_EXPOSE] = exposure_variant(in);
    if (draws(problem))
        steps[STEP_DRAW] = (struct variant){.kernel = "scope", .workgroup_size = size};
    if (corrects(problem)) {
        steps[STEP_LUTS] = (struct variant){.kernel = problem->operation->lut_kernel,
                                            .workgroup_size = size,
                                            .channels = problem->histograms / cell_luts(problem),
                                            .axes = problem->operation->has_target ? cell_luts(problem) : 1,
                                            .applying = apply_flags(problem) & APPLY_CONTRAST};
        steps[STEP_APPLY] = apply_variant(in);
    }
}

void vkhist_choose_steps(const struct policy_input *in, struct variant steps[STEPS])
{
    if (transforms(in->problem))
        steps[STEP_TRANSFORM] = (struct variant){.kernel = "transform", .workgroup_size = 1};
    steps[STEP_CLEAR] = (struct variant){.kernel = "clear", .workgroup_size = workgroup_size(in)};
    if (in->problem->flags & VKHIST_COUNTS_64)
        steps[STEP_WIDEN] = (struct variant){.kernel = "totals", .workgroup_size = workgroup_size(in)};
    if (can_saturate(in->problem))
        steps[STEP_SATURATE] = (struct variant){.kernel = "totals", .workgroup_size = workgroup_size(in)};
    choose_sum_steps(in, steps);
    if (has_window(in->problem))
        choose_window_steps(in, steps);
    choose_post_steps(in, steps);
}
