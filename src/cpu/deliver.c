#include "cpu/deliver.h"

#include "results/arrays.h"
#include "results/stats.h"

#include <math.h>

static uint32_t bins_of(const struct problem *problem, uint32_t histogram)
{
    return is_joint(problem) ? problem->bins : problem->axis[histogram].bins;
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

void vkhist_deliver_keys(const struct counters *counters, uint32_t histogram, const uint32_t *keys,
                         size_t count)
{
    add_to_results(counters, histogram, keys, NULL, count);
}

void vkhist_deliver_words(const struct counters *counters, uint32_t axis, struct codes words, size_t count)
{
    const struct problem *problem = counters->method->problem;
    uint64_t *counts =
        counters->method->arrays->counts + (counters->cell * problem->axes + axis) * problem->bins;
    const unsigned char *at = words.first;
    for (; count >= 4; count -= 4, at += 4 * words.step) {
        const uint32_t four[4] = {unsigned_at(2, at), unsigned_at(2, at + words.step),
                                  unsigned_at(2, at + 2 * words.step), unsigned_at(2, at + 3 * words.step)};
        counts[four[0]]++;
        counts[four[1]]++;
        counts[four[2]]++;
        counts[four[3]]++;
    }
    for (; count != 0; count--, at += words.step)
        counts[unsigned_at(2, at)]++;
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
