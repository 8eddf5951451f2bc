#include "cpu/add.h"

#include "cpu/deliver.h"
#include "cpu/extremes.h"
#include "cpu/light.h"
#include "cpu/pairs.h"
#include "cpu/reference/stats.h"
#include "policy/cpu.h"

static bool counts_axis(const struct problem *problem, const struct block *block, uint32_t axis)
{
    return !is_mosaic(problem) || axis == block->colour;
}

static void add_keys(const struct counters *counters, const struct block *block, uint32_t histogram,
                     const uint32_t *keys)
{
    const struct method *method = counters->method;
    if (method->tables == 0)
        vkhist_deliver_keys(counters, histogram, keys, block->pixels);
    else
        vkhist_table_add(&method->table, table_in(counters, histogram),
                         (struct codes){(const unsigned char *)keys, sizeof *keys}, sizeof *keys,
                         block->pixels);
    if (is_weighted(method->problem))
        vkhist_sums_add_weights(&method->sums, block->weights, keys, block->pixels,
                                limbs_of(counters, histogram));
}

/* `joint` starts at 0, and has counters until the last axis, since their order is that in which the outside
 * ones win. */
static void join_keys(const struct problem *problem, uint32_t axis, const uint32_t *restrict keys,
                      size_t count, uint32_t *restrict joint)
{
    const uint32_t bins = problem->axis[axis].bins;
    const uint32_t outside = problem->bins;
    const bool is_last = axis + 1 == problem->axes;
    EACH_PADDED (count) {
        const uint32_t counter = counter_of(keys[i], bins, outside);
        const uint32_t highest = max_u32(joint[i], counter);
        joint[i] = highest >= outside ? highest : joint[i] * bins + counter;
    }
    EACH_PADDED (is_last ? count : 0)
        joint[i] = key_of(joint[i], outside);
}

static void look_up_keys(const uint32_t *code_keys, struct codes codes, size_t size, size_t count,
                         uint32_t *keys)
{
    for (size_t i = 0; i < count; i++)
        keys[i] = code_keys[unsigned_at(size, codes.first + i * codes.step)];
}

/* Also adds to the axis's statistics. */
static void find_keys(const struct counters *counters, const struct block *block, uint32_t axis,
                      struct block_light *room, uint32_t *keys)
{
    const struct problem *problem = counters->method->problem;
    const struct recipe *recipe = counters->method->recipe;
    const struct key_binner *binner = &recipe->binners[binner_index(problem, axis)];
    const uint32_t *code_keys = recipe->code_keys[binner_index(problem, axis)];
    const bool has_floats = is_float(problem->type) && !is_double(problem->type) && !code_keys;
    const bool has_words = binner->takes_words && problem->channels == 1;
    const bool needs_values = !code_keys && !binner->takes_floats && !has_words;
    uint16_t codes[BLOCK_PIXELS];
    const struct codes samples =
        has_floats
            ? (struct codes){vkhist_block_floats(problem, recipe->light, block, axis, room), sizeof(float)}
            : vkhist_block_codes(problem, block, axis, codes);
    if (code_keys)
        look_up_keys(code_keys, samples, problem->type.size, block->pixels, keys);
    else if (binner->takes_floats)
        vkhist_find_float_keys(binner, samples.first, block->pixels, keys);
    else if (has_words)
        vkhist_find_word_keys(binner, samples.first, block->pixels, keys);
    if (!needs_values && !(problem->flags & VKHIST_STATS))
        return;
    vkhist_stats *stats = &counters->stats[axis];
    if (problem->finds_range && has_floats && vkhist_add_float_extremes(stats, samples.first, block->pixels))
        return;
    double values[BLOCK_PIXELS];
    vkhist_read_values(has_floats ? vkhist_type_of(VKHIST_F32) : problem->type, samples.first, samples.step,
                       block->pixels, values);
    if (problem->histograms != 0 && needs_values)
        vkhist_find_keys(binner, values, block->pixels, keys);
    if (problem->finds_range &&
        vkhist_add_double_extremes(stats, (const unsigned char *)values, block->pixels))
        return;
    if (problem->flags & VKHIST_STATS)
        vkhist_stats_add(stats, values, block->pixels);
}

static void add_values(const struct counters *counters, const struct block *block)
{
    const struct problem *problem = counters->method->problem;
    uint32_t keys[BLOCK_PIXELS];
    uint32_t joint[BLOCK_PIXELS];
    struct block_light room;
    room.has_colours = false;
    if (is_joint(problem)) {
        memset(keys, 0, padded(block->pixels) * sizeof *keys);
        memset(joint, 0, padded(block->pixels) * sizeof *joint);
    }
    for (uint32_t axis = 0; axis < problem->axes; axis++) {
        if (!counts_axis(problem, block, axis))
            continue;
        find_keys(counters, block, axis, &room, keys);
        if (is_joint(problem))
            join_keys(problem, axis, keys, block->pixels, joint);
        else if (problem->histograms != 0)
            add_keys(counters, block, axis, keys);
    }
    if (is_joint(problem))
        add_keys(counters, block, 0, joint);
}

static uint32_t *pairs_in(const struct counters *counters)
{
    return (void *)limbs_in(counters);
}

static void add_codes(const struct counters *counters, const struct block *block)
{
    const struct method *method = counters->method;
    const struct problem *problem = method->problem;
    const uint32_t leading = leading_bytes(problem);
    const uint32_t first =
        leading < 3 ? 0
                    : vkhist_tables_add_rgb(table_in(counters, 0), leading,
                                            (struct codes){block->samples, problem->channels}, block->pixels);
    for (uint32_t axis = first; axis < problem->axes; axis++) {
        if (!counts_axis(problem, block, axis))
            continue;
        uint16_t spare[BLOCK_PIXELS];
        const struct codes codes = vkhist_block_codes(problem, block, axis, spare);
        if (method->tables == 0)
            vkhist_deliver_words(counters, axis, codes, block->pixels);
        else
            vkhist_table_add(&method->table, table_in(counters, axis), codes, problem->type.size,
                             block->pixels);
    }
}

static void add_pairs(const struct counters *counters, const struct block *block)
{
    const struct method *method = counters->method;
    const uint32_t axes = method->problem->axes;
    uint16_t spare[BLOCK_PIXELS];
    const unsigned char *bytes = vkhist_block_codes(method->problem, block, 0, spare).first;
    const size_t paired = vkhist_pairs_add(pairs_in(counters), axes, bytes, block->pixels);
    const struct block rest = {bytes + paired * axes, NULL, block->pixels - paired, 0};
    if (rest.pixels != 0 && axes == 1)
        vkhist_table_add(&method->table, table_in(counters, 0), (struct codes){rest.samples, 1}, 1,
                         rest.pixels);
    else if (rest.pixels != 0)
        add_codes(counters, &rest);
}

void vkhist_counters_add(void *counters, const struct block *block)
{
    const struct method *method = ((const struct counters *)counters)->method;
    (method->has_pairs ? add_pairs : method->counts_codes ? add_codes : add_values)(counters, block);
}

void vkhist_counters_collapse(const struct counters *counters)
{
    const struct method *method = counters->method;
    for (uint32_t i = 0; method->has_pairs && i < pair_tables(method->tables); i++) {
        struct key_table *first = table_in(counters, 2 * i % method->tables);
        struct key_table *second = table_in(counters, (2 * i + 1) % method->tables);
        vkhist_pairs_split(pairs_in(counters) + i * PAIR_TABLE_WORDS, first->counts, second->counts);
        first->end = second->end = BYTE_CODES;
    }
    for (uint32_t i = 0; i < method->tables; i++)
        vkhist_table_collapse(&method->table, table_in(counters, i));
}
