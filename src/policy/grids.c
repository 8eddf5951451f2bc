#include "policy/grids.h"

#include "base/numbers.h"
#include "policy/rounds.h"

/* With fewer waves of short workgroups, a last wave that is half empty costs more than they gain. */
#define MIN_SHORT_GROUP_WAVES 24

/* Each part of a histogram also reads all those before it. So there are few, none with short spans, and they
 * take a small share of the device. */
#define MAX_PARTS 64
#define MIN_SPAN_BINS 4
#define PARTS_SHARE 4

uint32_t vkhist_grid_groups(const struct choice *choice, enum step step, uint64_t items, uint64_t rows)
{
    const struct variant *variant = &choice->steps[step];
    const uint64_t turns = divide_up(items, variant->workgroup_size);
    const uint64_t full = max_u64(choice->full_groups[step] / rows, 1);
    uint64_t groups = min_u64(divide_up(turns, vkhist_fours_at_once(variant)), full);
    if (step == STEP_COUNT && choice->short_group_items != 0 &&
        turns / choice->short_group_items / full >= MIN_SHORT_GROUP_WAVES)
        groups = turns / choice->short_group_items;
    else if (turns > groups * choice->max_items)
        groups = round_up(divide_up(turns, choice->max_items), full);
    return (uint32_t)min_u64(groups, choice->max_groups / max_u32(variant->split, 1));
}

uint32_t vkhist_grid_for_each(const struct choice *choice, enum step step, uint64_t items)
{
    return (uint32_t)min_u64(divide_up(items, choice->steps[step].workgroup_size), choice->max_groups);
}

uint32_t vkhist_grid_parts(const struct choice *choice, uint32_t bins, uint64_t histograms)
{
    const uint64_t useful = bins / choice->steps[STEP_CUMULATE].workgroup_size / MIN_SPAN_BINS;
    const uint64_t idle = choice->full_groups[STEP_CUMULATE] / PARTS_SHARE / histograms;
    return (uint32_t)max_u64(min_u64(min_u64(useful, idle), MAX_PARTS), 1);
}
