#include "record/plan.h"

#include "base/status.h"
#include "device/pipelines.h"

#include <string.h>

vkhist_status vkhist_plan_build(struct device *device, const struct problem *problem, vkhist_plan *plan)
{
    *plan = (vkhist_plan){.device = device, .problem = *problem};
    TRY(vkhist_policy_choose(&device->facts, problem, &plan->choice));
    for (enum step step = 0; step < STEPS; step++) {
        if (takes_step(&plan->choice, step))
            TRY(vkhist_pipeline_get(device, &plan->choice.steps[step], &plan->pipelines[step]));
    }
    uint32_t *entries = vkhist_allocate(device->allocator, (size_t)vkhist_table_bound(problem));
    return entries ? vkhist_table_build(problem, entries, &plan->table)
                   : NO_HOST_MEMORY("the table of edges");
}

void vkhist_plan_release(vkhist_plan *plan)
{
    vkhist_free(allocator_of(plan->device), plan->table.entries);
}

static size_t entries_size(const struct table *table)
{
    return table->length * sizeof *table->entries;
}

void vkhist_plan_write_table(const vkhist_plan *plan, void *to)
{
    const struct table *table = &plan->table;
    memcpy(to, &table->head, sizeof table->head);
    memcpy((char *)to + sizeof table->head, table->entries, entries_size(table));
}

vkhist_status vkhist_plan_upload(const vkhist_plan *plan, struct buffer *buffer)
{
    if (!reads_table(&plan->choice))
        return SUCCESS;
    TRY(vkhist_buffer_reserve(plan->device, buffer, BUFFER_TABLE,
                              sizeof plan->table.head + entries_size(&plan->table)));
    vkhist_plan_write_table(plan, buffer->mapped);
    return SUCCESS;
}
