#include "record/plan.h"

#include "base/status.h"
#include "device/pipelines.h"

#include <stdlib.h>
#include <string.h>

vkhist_status vkhist_plan_build(struct device *device, const struct problem *problem, vkhist_plan *plan)
{
    *plan = (vkhist_plan){.device = device, .problem = *problem};
    TRY(vkhist_policy_choose(&device->facts, problem, &plan->choice));
    for (enum step step = 0; step < STEPS; step++) {
        if (takes_step(&plan->choice, step))
            TRY(vkhist_pipeline_get(device, &plan->choice.steps[step], &plan->pipelines[step]));
    }
    return vkhist_table_build(problem, &plan->table);
}

void vkhist_plan_release(vkhist_plan *plan)
{
    free(plan->table.entries);
}

vkhist_status vkhist_plan_upload(const vkhist_plan *plan, struct buffer *buffer)
{
    const struct variant *steps = plan->choice.steps;
    if (!steps[STEP_COUNT].tabled && !reads_pixels(&steps[STEP_COUNT]) && !reads_pixels(&steps[STEP_SURVEY]))
        return SUCCESS;
    const struct table *table = &plan->table;
    const size_t entries_size = table->length * sizeof *table->entries;
    TRY(vkhist_buffer_reserve(plan->device, buffer, BUFFER_TABLE, sizeof table->head + entries_size));
    memcpy(buffer->mapped, &table->head, sizeof table->head);
    memcpy((char *)buffer->mapped + sizeof table->head, table->entries, entries_size);
    return SUCCESS;
}
