#include "policy/layout.h"

#include "base/numbers.h"
#include "interface/pipeline.h"

static_assert(sizeof(vkhist_range) == sizeof(uint32_t[RANGE_WORDS]), "range.comp writes it");
static_assert(sizeof(vkhist_stats) == sizeof(uint32_t[STATS_WORDS]), "stats.comp writes it");
static_assert(sizeof(vkhist_sums) == sizeof(uint32_t[SUMS_WORDS]), "weights_total.comp writes it");
static_assert(sizeof(vkhist_quantile) == sizeof(uint32_t[QUANTILE_WORDS]), "quantiles.comp writes it");

/* A correction's table is kept and moved between devices, so its stride depends on none. */
#define LUT_LINE_SIZE 128

/* An odd number of lines: with a power of two, the same bin of every channel would share a cache bank. */
static uint32_t padded_stride(uint32_t counters, uint32_t line_size)
{
    uint32_t line_words = line_size / sizeof(uint32_t);
    return ((uint32_t)divide_up(counters, line_words) | 1) * line_words;
}

uint32_t vkhist_lut_stride(const struct problem *problem)
{
    return padded_stride(counter_count(problem), LUT_LINE_SIZE);
}

struct layout vkhist_layout_for(const struct problem *problem, uint32_t line_size, bool folds_codes)
{
    const uint64_t word = sizeof(uint32_t);
    const uint64_t ranges = has_automatic_range(problem) ? problem->axes : 0;
    const uint64_t weighted = is_weighted(problem) ? histogram_count(problem) * counter_count(problem) : 0;
    const uint64_t state_size = word * STATS_STATE_WORDS(problem->type.kind, problem->type.size);

    struct layout layout = {.stride = corrects(problem) ? vkhist_lut_stride(problem)
                                                        : padded_stride(counter_count(problem), line_size)};
    const uint64_t counts_size = word * histogram_count(problem) * layout.stride;
    layout.counts = problem->flags & VKHIST_COUNTS_64 ? 2 * counts_size : 0;
    layout.ranges = layout.counts + counts_size;
    layout.stats = layout.ranges + ranges * sizeof(vkhist_range);
    layout.sums = layout.stats + stats_count(problem) * sizeof(vkhist_stats);
    layout.cumulative = layout.sums + weighted * sizeof(vkhist_sums);
    layout.quantiles = layout.cumulative + (problem->flags & VKHIST_CUMULATIVE ? counts_size : 0);
    layout.otsu =
        layout.quantiles + histogram_count(problem) * problem->fraction_count * sizeof(vkhist_quantile);
    layout.luts = layout.otsu + (problem->flags & VKHIST_OTSU ? word * histogram_count(problem) : 0);
    layout.range_state =
        layout.luts + (corrects(problem) ? word * problem->cells * cell_luts(problem) * layout.stride : 0);
    layout.stats_state =
        layout.range_state + ranges * state_size +
        (problem->window.is_automatic ? word * colour_count(problem) * STATS_STATE_WORDS(KIND_FLOAT, word)
                                      : 0);
    layout.target = layout.stats_state + stats_count(problem) * state_size;
    layout.limbs =
        layout.target + (problem->operation->has_target ? word * cell_luts(problem) * layout.stride : 0);
    layout.codes = layout.limbs + weighted * word * WEIGHT_WORDS(problem->weights.kind);
    layout.size = layout.codes + (folds_codes ? word * BYTE_CODES * problem->cells * problem->axes : 0);
    layout.gain = layout.size;
    layout.buffer_size = layout.size + (can_saturate(problem) ? counts_size : meters(problem) ? word : 0);
    return layout;
}
