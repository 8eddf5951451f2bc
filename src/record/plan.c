#include "record/plan.h"

#include "base/status.h"
#include "vulkan/pipelines.h"

#include <string.h>

vkhist_status vkhist_plan_choose(struct device *device, const struct tuning *tuning,
                                 const struct geometry *geometry, vkhist_plan *plan)
{
    plan->geometry = *geometry;
    TRY(vkhist_policy_choose(&(struct policy_input){&device->facts, tuning, &plan->problem, geometry},
                             &plan->choice));
    for (enum step step = 0; step < STEPS; step++) {
        if (takes_step(&plan->choice, step))
            TRY(vkhist_pipeline_get(device, &plan->choice.steps[step], &plan->pipelines[step]));
    }
    return SUCCESS;
}

/* A step that is never taken may not fit in 32 bits. */
static struct chroma_params chroma_of(const struct geometry *geometry)
{
    const struct chroma *chroma = &geometry->view.chroma;
    const uint32_t apart = (uint32_t)geometry->view.plane_pitch;
    const uint64_t *steps = geometry->view.planes[SAMPLES].steps;
    if (apart != 0)
        return (struct chroma_params){
            {apart, 2 * apart, 3 * apart}, (uint32_t)steps[DOWN], (uint32_t)steps[IMAGES], {0}};
    const uint64_t from_luma = chroma->plane.offset - geometry->view.planes[SAMPLES].offset;
    return (struct chroma_params){
        {(uint32_t)(geometry->chroma_starts[0] + from_luma),
         (uint32_t)(geometry->chroma_starts[1] + from_luma)},
        (uint32_t)chroma->plane.steps[DOWN],
        (uint32_t)chroma->plane.steps[IMAGES],
        {chroma->phases[ACROSS], chroma->phases[DOWN]},
    };
}

vkhist_status vkhist_plan_build(struct device *device, const struct tuning *tuning,
                                const struct problem *problem, const struct geometry *geometry,
                                vkhist_plan *plan)
{
    *plan = (vkhist_plan){.device = device, .problem = *problem};
    TRY(vkhist_plan_choose(device, tuning, geometry, plan));
    uint32_t *entries = vkhist_allocate(device->allocator, (size_t)vkhist_table_bound(problem));
    if (!entries)
        return NO_HOST_MEMORY("the table of edges");
    TRY(vkhist_table_build(problem, entries, &plan->table));
    plan->table.head.chroma = chroma_of(geometry);
    return SUCCESS;
}

void vkhist_plan_release(vkhist_plan *plan)
{
    vkhist_free(allocator_of(plan->device), plan->table.entries);
}

void vkhist_plan_write_state(const vkhist_plan *plan, void *to)
{
    const struct table *table = &plan->table;
    const struct choice *choice = &plan->choice;
    memcpy(to, &table->head, sizeof table->head);
    memcpy((char *)to + sizeof table->head, table->entries, table->length * sizeof *table->entries);
    if (choice->tally_size != 0)
        memset((char *)to + choice->state_size - choice->tally_size, 0, (size_t)choice->tally_size);
}

vkhist_status vkhist_plan_upload(const vkhist_plan *plan, struct buffer *buffer)
{
    const struct choice *choice = &plan->choice;
    if (choice->state_size == 0)
        return SUCCESS;
    /* Most tables are far under their bound. Only a tally, which lies after that, needs all the size. */
    const uint64_t table_size = sizeof plan->table.head + plan->table.length * sizeof *plan->table.entries;
    TRY(vkhist_buffer_reserve(plan->device, buffer, BUFFER_TABLE,
                              choice->tally_size ? choice->state_size : table_size));
    vkhist_plan_write_state(plan, buffer->mapped);
    return SUCCESS;
}
