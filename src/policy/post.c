#include "policy/post.h"

#include "policy/workgroup_limits.h"

void vkhist_choose_post_steps(const vkhist_facts *facts, const struct tuning *tuning,
                              const struct problem *problem, struct variant *steps)
{
    const uint32_t size = min_u32(workgroup_size(facts, tuning), power_of_two_below(MAX_SCAN_SIZE));
    if (problem->flags & VKHIST_CUMULATIVE)
        steps[STEP_CUMULATE] = (struct variant){.kernel = KERNEL_CUMULATE, .workgroup_size = size};
    if (problem->fraction_count != 0)
        steps[STEP_QUANTILES] = (struct variant){.kernel = KERNEL_QUANTILES, .workgroup_size = size};
    if (problem->flags & VKHIST_OTSU)
        steps[STEP_OTSU] = (struct variant){.kernel = KERNEL_OTSU, .workgroup_size = size};
    /* The exposure also takes the counters for samples outside, and is quickest with an invocation for each.
     */
    const uint32_t metering_size = min_u32(workgroup_size(facts, tuning), MAX_SCAN_SIZE);
    if (problem->operation == VKHIST_EXPOSURE)
        steps[STEP_EXPOSE] =
            (struct variant){.kernel = KERNEL_EXPOSURE,
                             .workgroup_size = metering_size,
                             .slots = (uint32_t)divide_up(counter_count(problem), metering_size),
                             .buckets = (uint32_t)problem->cells,
                             .weight_size = problem->weights.size};
    if (!corrects(problem))
        return;
    steps[STEP_LUTS] =
        (struct variant){.kernel = problem->operation == VKHIST_CLAHE ? KERNEL_CLIP : KERNEL_TABLES,
                         .workgroup_size = size,
                         .operation = problem->operation};
    /* Most operations apply their tables alike, and so share a pipeline. */
    const bool applies_its_own = problem->operation == VKHIST_CLAHE || problem->operation == VKHIST_THRESHOLD;
    steps[STEP_APPLY] = (struct variant){
        .kernel = KERNEL_APPLY,
        .workgroup_size = min_u32(workgroup_size(facts, tuning), tuning->small_workgroup_size),
        .sample_size = problem->type.size,
        .reading = problem->colour.reading & (READ_CODES | READ_ENCODING | READ_PADDED),
        .operation = applies_its_own ? problem->operation : 0,
    };
    vkhist_fit_colours(&steps[STEP_APPLY], problem);
}
