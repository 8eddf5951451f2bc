#include "staging/correct.h"

#include "base/numbers.h"
#include "base/status.h"
#include "policy/submissions.h"
#include "record/record.h"
#include "staging/chunk.h"
#include "staging/inputs.h"

/* A slider corrects one picture again and again, so its buffers are kept; but not those of a huge one. */
#define MAX_KEPT_SIZE (128 << 20)

static bool can_address(const struct device *device, struct problem problem, const struct geometry *geometry)
{
    problem.strategy = VKHIST_STRATEGY_AUTO;
    struct choice choice;
    return vkhist_policy_choose(&(struct policy_input){&device->facts, &device->tuning, &problem, geometry},
                                &choice)
               .code == VKHIST_OK;
}

bool vkhist_device_can_correct(const struct device *device, const struct problem *problem,
                               const struct geometry *geometry)
{
    struct geometry copied = *geometry;
    copied.view = vkhist_chunk_view(problem, &geometry->view);
    return vkhist_corrects_in_time(&device->facts, problem, geometry) &&
           can_address(device, *problem, &copied) &&
           vkhist_chunk_size(&copied.view) < device->facts.max_allocation_size;
}

/* The output is never the caller's memory, which a failure must leave as it was. */
static vkhist_status place(struct staging *staging, const struct problem *problem,
                           const struct geometry *geometry, const struct correction *correction,
                           struct resources *resources)
{
    const struct device *device = staging->device;
    struct stage *stage = &staging->stages[0];
    if (!vkhist_inputs_can_be_imported(device, &geometry->view, correction->inputs) ||
        !can_address(device, *problem, geometry) ||
        !vkhist_inputs_import(device, stage, &geometry->view, correction->inputs, resources))
        TRY(vkhist_inputs_copy(device, stage, problem, &geometry->view, correction->inputs, resources));
    TRY(vkhist_buffer_reserve(device, &staging->output, BUFFER_DOWNLOAD,
                              round_up(vkhist_view_span(&resources->geometry.view, SAMPLES), WORD_SIZE)));
    resources->buffers.output = whole_buffer(&staging->output);
    if (!correction->target)
        return SUCCESS;
    TRY(vkhist_buffer_reserve(device, &staging->target, BUFFER_UPLOAD, (uint64_t)problem->bins * WORD_SIZE));
    resources->buffers.target = whole_buffer(&staging->target);
    for (size_t value = 0; value < problem->bins; value++)
        ((uint32_t *)staging->target.mapped)[value] = (uint32_t)correction->target[value];
    return SUCCESS;
}

static vkhist_status run(struct staging *staging, const vkhist_binding *binding,
                         const struct correction_params *params)
{
    const struct device *device = staging->device;
    struct stage *stage = &staging->stages[0];
    TRY(vkhist_stage_begin(device, stage));
    vkhist_record_steps(binding, stage->cmd, (struct dynamic_state){.correction = *params});
    TRY(vkhist_stage_submit(device, stage));
    TRY(vkhist_stage_wait(device, stage));
    return vkhist_buffer_invalidate(device, &staging->output);
}

static vkhist_status correct(struct staging *staging, const struct problem *problem,
                             const struct geometry *geometry, const struct correction *correction,
                             vkhist_plan *plan, vkhist_binding **binding)
{
    struct resources resources = {.geometry = *geometry};
    TRY(place(staging, problem, geometry, correction, &resources));
    TRY(vkhist_plan_build(staging->device, &staging->device->tuning, problem, &resources.geometry, plan));
    TRY(vkhist_staging_fit(staging, plan));
    vkhist_staging_bind(staging, &resources);
    TRY(vkhist_binding_build(plan, resources, binding));
    TRY(run(staging, *binding, &correction->params));
    vkhist_chunk_unpack(&geometry->view, &resources.geometry.view, staging->output.mapped,
                        correction->output);
    return SUCCESS;
}

vkhist_status vkhist_device_correct(struct staging *staging, const struct problem *problem,
                                    const struct geometry *geometry, const struct correction *correction)
{
    vkhist_plan plan = {0};
    vkhist_binding *binding = NULL;
    const vkhist_status status = correct(staging, problem, geometry, correction, &plan, &binding);
    vkhist_binding_free(binding);
    vkhist_plan_release(&plan);
    vkhist_inputs_release(staging->device, &staging->stages[0]);
    if (max_u64(staging->stages[0].samples.size, staging->output.size) > MAX_KEPT_SIZE) {
        vkhist_buffer_destroy(staging->device, &staging->stages[0].samples);
        vkhist_buffer_destroy(staging->device, &staging->output);
    }
    return status;
}
