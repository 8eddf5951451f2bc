#include "results/arrays.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "results/stats.h"

#include <math.h>
#include <string.h>

/* In bytes; 0 for what the problem does not fill. */
struct sizes {
    uint64_t counts, outside, sums, outside_sums, stats;
};

static struct sizes sizes_of(const struct problem *problem)
{
    const uint64_t histograms = histogram_count(problem);
    const uint64_t weighted = is_weighted(problem) ? histograms : 0;
    return (struct sizes){
        .counts = histograms * problem->bins * sizeof(uint64_t),
        .outside = histograms * sizeof(vkhist_outside),
        .sums = weighted * problem->bins * sizeof(vkhist_sums),
        .outside_sums = weighted * sizeof(vkhist_outside_sums),
        .stats = stats_count(problem) * sizeof(vkhist_stats),
    };
}

vkhist_status vkhist_results_check(const struct problem *problem, vkhist_arrays *arrays, const char *name)
{
    const struct sizes needed = sizes_of(problem);
    const struct {
        const char *field;
        const void *array;
        uint64_t size, needed;
        bool optional;
    } checks[] = {
        {"counts", arrays->counts, arrays->counts_size, needed.counts, false},
        {"outside", arrays->outside,
         arrays->outside_size || problem->cells > 1 ? arrays->outside_size : needed.outside, needed.outside,
         true},
        {"sums", arrays->sums, arrays->sums_size, needed.sums, false},
        {"outside_sums", arrays->outside_sums, arrays->outside_sums_size, needed.outside_sums, true},
        {"stats", arrays->stats, arrays->stats_size, needed.stats, false},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const char *field = checks[i].field;
        if (!checks[i].array && checks[i].needed != 0 && !checks[i].optional)
            return INVALID("%s.%s is NULL", name, field);
        if (checks[i].array && checks[i].size < checks[i].needed)
            return INVALID("%s.%s_size is %" PRIu64 "; the %s take %" PRIu64 " bytes", name, field,
                           checks[i].size, field, checks[i].needed);
    }
    arrays->counts = needed.counts ? arrays->counts : NULL;
    arrays->outside = needed.outside ? arrays->outside : NULL;
    arrays->sums = needed.sums ? arrays->sums : NULL;
    arrays->outside_sums = needed.outside_sums ? arrays->outside_sums : NULL;
    arrays->stats = needed.stats ? arrays->stats : NULL;
    return SUCCESS;
}

static void *zeroed(uint64_t size, bool *failed)
{
    void *memory = size != 0 && size <= SIZE_MAX ? vkhist_heap_zeroed((size_t)size, 1) : NULL;
    *failed = *failed || (size != 0 && !memory);
    return memory;
}

vkhist_status vkhist_results_create(const struct problem *problem, vkhist_arrays *arrays)
{
    const struct sizes sizes = sizes_of(problem);
    bool failed = false;
    arrays->flags = VKHIST_ACCUMULATE;
    arrays->counts = zeroed(sizes.counts, &failed);
    arrays->outside = zeroed(sizes.outside, &failed);
    arrays->sums = zeroed(sizes.sums, &failed);
    arrays->outside_sums = zeroed(sizes.outside_sums, &failed);
    arrays->stats = zeroed(sizes.stats, &failed);
    return failed ? NO_HOST_MEMORY("the results so far") : SUCCESS;
}

void vkhist_results_destroy(vkhist_arrays *arrays)
{
    vkhist_heap_free(arrays->counts);
    vkhist_heap_free(arrays->outside);
    vkhist_heap_free(arrays->sums);
    vkhist_heap_free(arrays->outside_sums);
    vkhist_heap_free(arrays->stats);
}

static void *past(void *array, uint64_t size)
{
    return array ? (char *)array + size : NULL;
}

vkhist_arrays vkhist_results_from(const struct problem *problem, const vkhist_arrays *arrays, uint64_t cell)
{
    struct problem before = *problem;
    before.cells = cell;
    const struct sizes sizes = sizes_of(&before);
    vkhist_arrays rest = *arrays;
    rest.counts = past(rest.counts, sizes.counts);
    rest.outside = past(rest.outside, sizes.outside);
    rest.sums = past(rest.sums, sizes.sums);
    rest.outside_sums = past(rest.outside_sums, sizes.outside_sums);
    rest.stats = past(rest.stats, sizes.stats);
    return rest;
}

static void clear(void *array, uint64_t size)
{
    if (array)
        memset(array, 0, (size_t)size);
}

void vkhist_results_begin(const struct problem *problem, const vkhist_arrays *arrays)
{
    if (arrays->flags & VKHIST_ACCUMULATE)
        return;
    const struct sizes sizes = sizes_of(problem);
    clear(arrays->counts, sizes.counts);
    clear(arrays->outside, sizes.outside);
    clear(arrays->sums, sizes.sums);
    clear(arrays->outside_sums, sizes.outside_sums);
    clear(arrays->stats, sizes.stats);
}

vkhist_sums *vkhist_sums_at(const struct problem *problem, const vkhist_arrays *arrays, size_t histogram,
                            uint32_t counter)
{
    if (counter < problem->bins)
        return &arrays->sums[histogram * problem->bins + counter];
    if (!arrays->outside_sums)
        return NULL;
    vkhist_outside_sums *outside = &arrays->outside_sums[histogram];
    counter -= problem->bins;
    return counter == COUNTER_BELOW   ? &outside->below
           : counter == COUNTER_ABOVE ? &outside->above
                                      : &outside->nan;
}

/* Returns the nearest double to the new total. */
static double add_exactly(uint64_t total[2], const uint64_t part[2])
{
    const uint64_t low = total[0] + part[0];
    total[1] += part[1] + (low < part[0]);
    total[0] = low;
    int shift = 0;
    uint64_t top = low;
    for (uint64_t high = total[1]; high != 0; high >>= 1, shift++)
        top = top >> 1 | (top & 1) | high << 63;
    return shift == 0 ? (double)top : ldexp((double)top, shift);
}

void vkhist_sums_add(vkhist_sums *total, const vkhist_sums *part, struct type weights)
{
    total->sumw =
        is_float(weights) ? total->sumw + part->sumw : add_exactly(total->exact_sumw, part->exact_sumw);
    total->sumw2 =
        is_float(weights) ? total->sumw2 + part->sumw2 : add_exactly(total->exact_sumw2, part->exact_sumw2);
}

void vkhist_results_merge(const struct problem *problem, const vkhist_arrays *total,
                          const vkhist_arrays *part)
{
    for (size_t histogram = 0; histogram < histogram_count(problem); histogram++) {
        for (uint32_t counter = 0; counter < counter_count(problem); counter++) {
            uint64_t *count = count_at(problem, total, histogram, counter);
            const uint64_t *more = count_at(problem, part, histogram, counter);
            if (count && more)
                *count += *more;
            if (!is_weighted(problem))
                continue;
            vkhist_sums *sums = vkhist_sums_at(problem, total, histogram, counter);
            const vkhist_sums *more_sums = vkhist_sums_at(problem, part, histogram, counter);
            if (sums && more_sums)
                vkhist_sums_add(sums, more_sums, problem->weights);
        }
    }
    for (size_t i = 0; i < stats_count(problem); i++)
        vkhist_stats_merge(&total->stats[i], &part->stats[i]);
}

void vkhist_results_add(const struct problem *problem, const struct device_results *results,
                        const vkhist_arrays *arrays)
{
    const vkhist_sums *sums = results->sums;
    for (size_t histogram = 0; histogram < histogram_count(problem); histogram++) {
        for (size_t bin = 0; bin < problem->bins; bin++)
            arrays->counts[histogram * problem->bins + bin] += device_count(problem, results, histogram, bin);
        for (uint32_t counter = problem->bins; arrays->outside && counter < counter_count(problem); counter++)
            *count_at(problem, arrays, histogram, counter) +=
                device_count(problem, results, histogram, counter);
        for (uint32_t counter = 0; is_weighted(problem) && counter < counter_count(problem);
             counter++, sums++) {
            vkhist_sums *total = vkhist_sums_at(problem, arrays, histogram, counter);
            if (total)
                vkhist_sums_add(total, sums, problem->weights);
        }
    }
    for (size_t i = 0; i < stats_count(problem); i++)
        vkhist_stats_merge(&arrays->stats[i], &results->stats[i]);
}
