#include "cpu/counters.h"

#include "cpu/pairs.h"
#include "policy/cpu.h"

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
