#include "cpu/counters.h"

#include "cpu/pairs.h"
#include "cpu/reference/stats.h"
#include "policy/cpu.h"
#include "results/arrays.h"
#include "results/stats.h"

#include <math.h>

/* With fewer, delivering a table would take longer than adding each sample to the results. */
#define MIN_SAMPLES_A_KEY 2

/* Stored codes need no buffer on the stack, so they can have longer blocks. That saves 20% on 16 bits. */
#define LONG_BLOCK_PIXELS 2048

static bool has_a_bin_for_each_word(const struct problem *problem)
{
    const vkhist_axis *axis = &problem->axis[0];
    return has_codes(problem->type) && problem->type.size == 2 && problem->shares_axis && is_even(axis) &&
           axis->lo == 0 && axis->hi == UINT16_MAX + 1 && axis->bins == UINT16_MAX + 1;
}

struct method vkhist_method_for(const struct problem *problem, const struct geometry *geometry,
                                const vkhist_arrays *arrays, struct exponents exponents, uint32_t threads)
{
    struct method method = {
        .problem = problem, .arrays = arrays, .counts_codes = vkhist_cpu_counts_codes(problem, geometry)};
    const uint64_t pixels = tile_pixels(problem, geometry);
    const uint32_t keys = method.counts_codes ? 1U << 8 * problem->type.size : counter_count(problem);
    const bool can_skip_tables =
        !method.counts_codes || (has_a_bin_for_each_word(problem) && !(problem->flags & VKHIST_STATS));
    if (!can_skip_tables || pixels >= (uint64_t)MIN_SAMPLES_A_KEY * keys)
        method.tables = method.counts_codes ? problem->axes : problem->histograms;
    method.block_pixels = method.counts_codes && !problem->colour.whole ? LONG_BLOCK_PIXELS : BLOCK_PIXELS;
    method.table = vkhist_table_format(keys, pixels);
    method.has_pairs = vkhist_cpu_counts_pairs(problem, geometry, threads);
    const uint64_t words = (uint64_t)method.tables * method.table.words +
                           (method.has_pairs ? pair_tables(problem->axes) * PAIR_TABLE_WORDS : 0);
    if (is_weighted(problem)) {
        method.sums = vkhist_sums_format(problem->weights, exponents);
        method.limb_count = (size_t)problem->histograms * keys * method.sums.limbs;
    }
    method.size = round_up(words * sizeof(uint32_t) + method.limb_count * sizeof(int64_t), CACHE_LINE);
    return method;
}

static uint32_t bins_of(const struct problem *problem, uint32_t histogram)
{
    return is_joint(problem) ? problem->bins : problem->axis[histogram].bins;
}

static int64_t *limbs_of(const struct counters *counters, uint32_t histogram)
{
    const struct method *method = counters->method;
    return limbs_in(counters) + (size_t)histogram * counter_count(method->problem) * method->sums.limbs;
}

/* Adds counts[i], or 1 if that is NULL, to the result of keys[i], or of i if that is NULL. */
static ALWAYS_INLINE void add_to_results(const struct counters *counters, uint32_t histogram,
                                         const uint32_t *keys, const uint32_t *counts, size_t count)
{
    const struct problem *problem = counters->method->problem;
    const vkhist_arrays *arrays = counters->method->arrays;
    const size_t index = (size_t)counters->cell * problem->histograms + histogram;
    const uint32_t bins = bins_of(problem, histogram);
    uint64_t *inside = arrays->counts + index * problem->bins;
    for (size_t i = 0; i < count; i++) {
        const uint32_t key = keys ? keys[i] : (uint32_t)i;
        uint64_t *total = key - 1 < bins
                              ? &inside[key - 1]
                              : count_at(problem, arrays, index, counter_of(key, bins, problem->bins));
        if (total)
            *total += counts ? counts[i] : 1;
    }
}

static void add_keys(const struct counters *counters, const struct block *block, uint32_t histogram,
                     const uint32_t *keys)
{
    const struct method *method = counters->method;
    if (method->tables == 0)
        add_to_results(counters, histogram, keys, NULL, block->pixels);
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
        keys[i] = code_keys[code_at(codes.first + i * codes.step, size, 0)];
}

/* Also adds to the axis's statistics. */
static void find_keys(const struct counters *counters, const struct block *block, uint32_t axis,
                      uint32_t *keys)
{
    const struct problem *problem = counters->method->problem;
    const struct recipe *recipe = counters->method->recipe;
    const struct key_binner *binner = &recipe->binners[binner_index(problem, axis)];
    const uint32_t *code_keys = recipe->code_keys[binner_index(problem, axis)];
    const bool has_floats = is_float(problem->type) && !is_double(problem->type) && !code_keys;
    const bool needs_values = !code_keys && !binner->takes_floats;
    uint16_t codes[BLOCK_PIXELS];
    float floats[BLOCK_PIXELS];
    const struct codes samples =
        has_floats
            ? (struct codes){vkhist_block_floats(problem, recipe->light, block, axis, floats), sizeof *floats}
            : vkhist_block_codes(problem, block, axis, codes);
    if (code_keys)
        look_up_keys(code_keys, samples, problem->type.size, block->pixels, keys);
    else if (binner->takes_floats)
        vkhist_find_float_keys(binner, samples.first, block->pixels, keys);
    if (!needs_values && !(problem->flags & VKHIST_STATS))
        return;
    double values[BLOCK_PIXELS];
    vkhist_read_values(has_floats ? vkhist_type_of(VKHIST_F32) : problem->type, samples.first, samples.step,
                       block->pixels, values);
    if (problem->histograms != 0 && needs_values)
        vkhist_find_keys(binner, values, block->pixels, keys);
    if (problem->flags & VKHIST_STATS)
        vkhist_stats_add(&counters->stats[axis], values, block->pixels);
}

static void add_values(const struct counters *counters, const struct block *block)
{
    const struct problem *problem = counters->method->problem;
    uint32_t keys[BLOCK_PIXELS];
    uint32_t joint[BLOCK_PIXELS];
    if (is_joint(problem)) {
        memset(keys, 0, padded(block->pixels) * sizeof *keys);
        memset(joint, 0, padded(block->pixels) * sizeof *joint);
    }
    for (uint32_t axis = 0; axis < problem->axes; axis++) {
        find_keys(counters, block, axis, keys);
        if (is_joint(problem))
            join_keys(problem, axis, keys, block->pixels, joint);
        else if (problem->histograms != 0)
            add_keys(counters, block, axis, keys);
    }
    if (is_joint(problem))
        add_keys(counters, block, 0, joint);
}

/* Where each code has a bin of its own, with its own number. */
static void add_as_bins(const struct counters *counters, uint32_t axis, struct codes codes, size_t count)
{
    const struct problem *problem = counters->method->problem;
    uint64_t *counts =
        counters->method->arrays->counts + (counters->cell * problem->axes + axis) * problem->bins;
    for (size_t i = 0; i < count; i++)
        counts[code_at(codes.first + i * codes.step, sizeof(uint16_t), 0)]++;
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
        uint16_t spare[BLOCK_PIXELS];
        const struct codes codes = vkhist_block_codes(problem, block, axis, spare);
        if (method->tables == 0)
            add_as_bins(counters, axis, codes, block->pixels);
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
    const struct block rest = {bytes + paired * axes, NULL, block->pixels - paired};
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

/* The codes of a block have one exponent, if they are floats. So their sum is exact. */
static void add_code_stats(vkhist_stats *total, const double *values, const uint32_t *counts, size_t count)
{
    vkhist_stats stats = {.min = INFINITY, .max = -INFINITY, .least_positive = INFINITY};
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i] + 0.0;
        if (counts[i] == 0 || !isfinite(value))
            continue;
        stats.count += counts[i];
        sum += value * counts[i];
        stats.min = value < stats.min ? value : stats.min;
        stats.max = value > stats.max ? value : stats.max;
        stats.least_positive = value > 0 && value < stats.least_positive ? value : stats.least_positive;
    }
    if (stats.count == 0)
        return;
    const double samples = (double)stats.count;
    stats.least_positive = stats.max > 0 ? stats.least_positive : 0;
    stats.mean = sum / samples;
    stats.mean_low = fma(-stats.mean, samples, sum) / samples;
    for (size_t i = 0; i < count; i++) {
        const double distance = values[i] - stats.mean - stats.mean_low;
        stats.variance += distance * distance * counts[i];
    }
    stats.variance /= samples;
    vkhist_stats_merge(total, &stats);
}

static void deliver_codes(const struct counters *counters, uint32_t axis, const struct key_table *table)
{
    const struct method *method = counters->method;
    const struct problem *problem = method->problem;
    if (problem->histograms != 0)
        add_to_results(counters, axis, method->recipe->code_keys[binner_index(problem, axis)], table->counts,
                       table->end);
    for (uint32_t first = 0; problem->flags & VKHIST_STATS && first < table->end; first += BLOCK_PIXELS) {
        double values[BLOCK_PIXELS];
        add_code_stats(&method->arrays->stats[counters->cell * problem->axes + axis], values,
                       table->counts + first, vkhist_code_values(problem->type, first, values));
    }
}

void vkhist_deliver_counts(const struct counters *counters)
{
    const struct method *method = counters->method;
    for (uint32_t i = 0; i < method->tables; i++) {
        struct key_table *table = table_in(counters, i);
        if (method->counts_codes)
            deliver_codes(counters, i, table);
        else
            add_to_results(counters, i, NULL, table->counts, bins_of(method->problem, i) + OUTSIDE_COUNTERS);
        memset(table->counts, 0, table->end * sizeof *table->counts);
        table->end = 0;
    }
}

void vkhist_deliver_sums(const struct counters *counters)
{
    const struct method *method = counters->method;
    const struct problem *problem = method->problem;
    for (uint32_t histogram = 0; is_weighted(problem) && histogram < problem->histograms; histogram++) {
        const uint32_t bins = bins_of(problem, histogram);
        int64_t *limbs = limbs_of(counters, histogram);
        for (uint32_t key = 0; key < bins + OUTSIDE_COUNTERS; key++, limbs += method->sums.limbs) {
            /* Of very many bins, most may be empty. Their pages are then never written. */
            if (limbs[0] == 0 && memcmp(limbs, limbs + 1, (method->sums.limbs - 1) * sizeof *limbs) == 0)
                continue;
            const vkhist_sums sums = vkhist_sums_take(&method->sums, limbs);
            vkhist_sums *total = vkhist_sums_at(problem, method->arrays,
                                                (size_t)counters->cell * problem->histograms + histogram,
                                                counter_of(key, bins, problem->bins));
            if (total)
                vkhist_sums_add(total, &sums, problem->weights);
        }
    }
}
