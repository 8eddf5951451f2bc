#include "host/correct.h"

#include "base/numbers.h"
#include "base/status.h"
#include "host/chunk.h"
#include "record/record.h"

/* A slider corrects one picture again and again, so its buffers are kept; but not those of a huge one. */
#define MAX_KEPT_SIZE (128 << 20)

static struct problem as_packed(const struct problem *problem)
{
    struct problem packed = *problem;
    packed.view = vkhist_chunk_view(problem, &problem->view);
    return packed;
}

bool vkhist_device_can_correct(const struct device *device, const struct problem *problem)
{
    struct problem packed = as_packed(problem);
    packed.strategy = VKHIST_STRATEGY_AUTO;
    struct choice choice;
    return vkhist_policy_choose(&device->facts, &packed, &choice).code == VKHIST_OK;
}

/* The target lies behind the inputs. */
static vkhist_status bind(struct staging *staging, const struct problem *problem, const vkhist_plan *plan,
                          const struct correction *correction, vkhist_binding **binding)
{
    const struct view *chunk = &plan->problem.view;
    const uint64_t inputs_size = round_up(vkhist_chunk_size(chunk), WORD_SIZE);
    const uint64_t target_size = correction->target ? (uint64_t)problem->bins * WORD_SIZE : 0;
    struct buffer *inputs = &staging->stages[0].samples;
    TRY(vkhist_staging_fit(staging, plan));
    TRY(vkhist_buffer_reserve(staging->device, inputs, BUFFER_UPLOAD, inputs_size + target_size));
    TRY(vkhist_buffer_reserve(staging->device, &staging->output, BUFFER_DOWNLOAD, inputs_size));
    vkhist_chunk_pack(&problem->view, correction->inputs, chunk, inputs->mapped);

    struct resources resources = vkhist_staging_resources(staging, chunk, inputs);
    resources.buffers.output = whole_buffer(&staging->output);
    if (correction->target) {
        resources.buffers.target = (VkDescriptorBufferInfo){inputs->handle, inputs_size, target_size};
        for (size_t value = 0; value < problem->bins; value++)
            ((uint32_t *)inputs->mapped)[inputs_size / WORD_SIZE + value] =
                (uint32_t)correction->target[value];
    }
    return vkhist_binding_build(plan, resources, binding);
}

static vkhist_status run(struct staging *staging, const vkhist_binding *binding,
                         const struct settings_params *settings)
{
    const struct device *device = staging->device;
    struct stage *stage = &staging->stages[0];
    TRY(vkhist_stage_begin(device, stage));
    const struct scope earlier = {COPYING.stage | COUNTING.stage, COPYING.access | COUNTING.access};
    vkhist_record_barrier(device, stage->cmd, earlier, COUNTING);
    vkhist_record_steps(binding, stage->cmd, 0, settings);
    vkhist_record_barrier(
        device, stage->cmd, COUNTING,
        (struct scope){earlier.stage | HOST_READING.stage, earlier.access | HOST_READING.access});
    TRY(vkhist_stage_submit(device, stage));
    return vkhist_stage_wait(device, stage);
}

vkhist_status vkhist_device_correct(struct staging *staging, const struct problem *problem,
                                    const struct correction *correction)
{
    const struct problem packed = as_packed(problem);
    vkhist_plan plan;
    vkhist_binding *binding = NULL;
    vkhist_status status = vkhist_plan_build(staging->device, &packed, &plan);
    if (status.code == VKHIST_OK)
        status = bind(staging, problem, &plan, correction, &binding);
    if (status.code == VKHIST_OK)
        status = run(staging, binding, &correction->settings);
    if (status.code == VKHIST_OK)
        vkhist_chunk_unpack(&problem->view, &packed.view, staging->output.mapped, correction->output);
    vkhist_binding_destroy(binding);
    vkhist_plan_release(&plan);
    if (staging->stages[0].samples.size > MAX_KEPT_SIZE) {
        vkhist_buffer_destroy(staging->device, &staging->stages[0].samples);
        vkhist_buffer_destroy(staging->device, &staging->output);
    }
    return status;
}
