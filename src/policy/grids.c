#include "policy/grids.h"

#include "base/numbers.h"

/* With fewer waves of brief workgroups, a last wave that is half empty costs more than they gain. */
#define MIN_SHORT_GROUP_WAVES 24

uint32_t vkhist_grid_groups(const struct choice *choice, enum step step, uint64_t items, uint64_t rows)
{
    const uint64_t rounds = divide_up(items, choice->steps[step].workgroup_size);
    const uint64_t full = max_u64(choice->full_groups[step] / rows, 1);
    if (step == STEP_COUNT && choice->short_group_items != 0 &&
        rounds / choice->short_group_items / full >= MIN_SHORT_GROUP_WAVES)
        return (uint32_t)min_u64(rounds / choice->short_group_items, choice->max_groups);
    return (uint32_t)min_u64(max_u64(min_u64(rounds, full), divide_up(rounds, choice->max_items)),
                             choice->max_groups);
}

uint32_t vkhist_grid_for_each(const struct choice *choice, enum step step, uint64_t items)
{
    return (uint32_t)min_u64(divide_up(items, choice->steps[step].workgroup_size), choice->max_groups);
}

uint64_t vkhist_cell_items(const struct problem *problem, const struct piece_params *piece)
{
    if (!reads_image(problem))
        return divide_up(min_u64(vkhist_cell_pixels(problem), (uint64_t)piece->width * piece->height),
                         LOAD_PIXELS);
    return (uint64_t)PATCH_INVOCATIONS *
           divide_up(min_u64(tile_size(problem, ACROSS), piece->width), PATCH_WIDTH) *
           divide_up(min_u64(tile_size(problem, DOWN), piece->height), PATCH_HEIGHT);
}
