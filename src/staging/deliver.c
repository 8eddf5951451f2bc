#include "staging/deliver.h"

#include "results/arrays.h"
#include "results/stats.h"

void vkhist_deliver(const struct problem *problem, const struct layout *layout, const void *results,
                    const vkhist_arrays *arrays)
{
    const uint32_t *counts = results;
    const vkhist_stats *stats = (const void *)((const char *)results + layout->stats);
    const vkhist_sums *sums = (const void *)((const char *)results + layout->sums);
    for (size_t histogram = 0; histogram < histogram_count(problem); histogram++, counts += layout->stride) {
        for (size_t bin = 0; bin < problem->bins; bin++)
            arrays->counts[histogram * problem->bins + bin] += counts[bin];
        for (uint32_t counter = problem->bins; arrays->outside && counter < counter_count(problem); counter++)
            *vkhist_count_at(problem, arrays, histogram, counter) += counts[counter];
        for (uint32_t counter = 0; is_weighted(problem) && counter < counter_count(problem);
             counter++, sums++) {
            vkhist_sums *total = vkhist_sums_at(problem, arrays, histogram, counter);
            if (total)
                vkhist_sums_add(total, sums, problem->weights);
        }
    }
    for (size_t i = 0; i < stats_count(problem); i++)
        vkhist_stats_merge(&arrays->stats[i], &stats[i]);
}
