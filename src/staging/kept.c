#include "staging/kept.h"

#include "base/status.h"

static void drop_binding(struct kept_binding *kept)
{
    vkhist_binding_free(kept->binding);
    *kept = (struct kept_binding){0};
}

static void destroy_kept(struct cached *entry)
{
    struct kept_plan *kept = (struct kept_plan *)entry;
    for (size_t i = 0; i < KEPT_BINDINGS; i++)
        drop_binding(&kept->bindings[i]);
    vkhist_buffer_destroy(kept->plan.device, &kept->table);
    vkhist_plan_release(&kept->plan);
    vkhist_free(kept->plan.device->allocator, kept);
}

static vkhist_status create_kept(struct device *device, const struct problem *problem,
                                 const struct geometry *geometry, struct kept_plan **kept)
{
    const size_t size = sizeof **kept + vkhist_cached_edges_size(problem);
    struct kept_plan *own = vkhist_allocate(device->allocator, size);
    if (!own)
        return NO_HOST_MEMORY("a plan");
    own->cached = (struct cached){.size = size + vkhist_table_bound(problem), .destroy = destroy_kept};
    vkhist_cached_set(&own->cached, problem, own->edges);
    const vkhist_status status =
        vkhist_plan_build(device, &device->tuning, &own->cached.problem, geometry, &own->plan);
    if (status.code == VKHIST_OK)
        *kept = own;
    else
        destroy_kept(&own->cached);
    return status;
}

vkhist_status vkhist_kept_take(struct staging *staging, const struct problem *problem,
                               const struct geometry *geometry, uint64_t chunk_pixels,
                               struct kept_plan **kept)
{
    struct device *device = staging->device;
    *kept = (struct kept_plan *)vkhist_cache_take(&staging->plans, problem);
    if (!*kept)
        TRY(create_kept(device, problem, geometry, kept));
    struct kept_plan *own = *kept;
    vkhist_plan *plan = &own->plan;
    if (!own->is_chosen || memcmp(&plan->geometry, geometry, sizeof *geometry) != 0) {
        staging->was_cold = true;
        own->is_chosen = false;
        for (size_t i = 0; i < KEPT_BINDINGS; i++)
            drop_binding(&own->bindings[i]);
        plan->problem.cells = problem->cells;
        TRY(vkhist_plan_choose(device, &device->tuning, geometry, plan));
        vkhist_policy_shorten(&plan->choice, chunk_pixels);
        own->is_chosen = true;
    }
    if (own->table.size == 0) {
        TRY(vkhist_plan_upload(plan, &own->table));
        own->cached.size += own->table.size;
    }
    staging->strategy = plan->choice.strategy;
    return vkhist_staging_fit(staging, plan);
}

void vkhist_kept_give_back(struct staging *staging, struct kept_plan *kept)
{
    if (kept)
        vkhist_cache_put(&staging->plans, &kept->cached);
}

/* Copies of one size lie alike in a buffer. */
vkhist_status vkhist_kept_bind(const struct staging *staging, struct kept_plan *kept, uint32_t slot,
                               struct resources *resources, bool is_imported)
{
    struct kept_binding *bound = &kept->bindings[slot];
    const uint64_t pixels = is_imported ? 0 : view_pixels(&resources->geometry.view);
    if (pixels != 0 && bound->pixels == pixels && bound->epoch == staging->epoch)
        return SUCCESS;
    drop_binding(bound);
    vkhist_staging_bind(staging, &kept->table, resources);
    TRY(vkhist_binding_build(&kept->plan, *resources, &bound->binding));
    bound->pixels = pixels;
    bound->epoch = staging->epoch;
    return SUCCESS;
}
