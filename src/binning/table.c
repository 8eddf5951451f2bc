#include "binning/table.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "binning/edges.h"
#include "binning/fixed_scale.h"
#include "binning/fractions.h"
#include "binning/monotone_key.h"
#include "desc/mosaic.h"
#include "desc/transfer.h"

#include <math.h>

/* A search index has up to this many entries for each bin, so that even edges get a search of one step. */
#define INDEX_ENTRIES_A_BIN 2
#define MIN_INDEX_ENTRIES 1024
#define MAX_INDEX_ENTRIES (1 << 23)

/* With fewer bits after the point, most groups of samples would have one too near an edge to trust. */
#define MIN_LOG_SHIFT 8

/* One axis's edges, and which samples lie between the outer two. */
struct axis_edges {
    struct type type;
    struct ends ends;
    const double *edges;
};

struct search_index {
    struct key_map key_map;
    uint32_t shift;
    uint32_t crowd; /* the most thresholds that a search has to choose from */
};

static uint32_t index_capacity(const vkhist_axis *axis)
{
    return (uint32_t)max_u64(min_u32(INDEX_ENTRIES_A_BIN * axis->bins + 2, MAX_INDEX_ENTRIES),
                             MIN_INDEX_ENTRIES);
}

static size_t threshold_words(const vkhist_axis *axis, struct type type)
{
    return (size_t)axis->bins * (is_double(type) ? 2 : 1);
}

static uint64_t threshold_of(const struct axis_edges *inside, uint32_t bin)
{
    return vkhist_ordinal_reaching(inside->type, inside->edges[bin]);
}

/* Also writes the index, unless `entries` is NULL. An entry is the bin of the lowest sample that it serves.
 */
static struct search_index make_index(const struct axis_edges *inside, struct key_map key_map,
                                      uint32_t capacity, uint32_t *entries)
{
    struct search_index index = {.key_map = key_map};
    while (key_map.length >> index.shift >= capacity)
        index.shift++;
    uint32_t written = 0;
    uint32_t crowded = 0;
    uint32_t crowd = 0;
    for (uint32_t bin = 1; bin <= inside->ends.params.last_bin; bin++) {
        uint64_t threshold = threshold_of(inside, bin);
        if (threshold <= inside->ends.first)
            continue;
        uint32_t before = vkhist_monotone_key(&key_map, threshold - 1) >> index.shift;
        for (; entries && written <= before; written++)
            entries[written] = bin - 1;
        if (vkhist_monotone_key(&key_map, threshold) >> index.shift == before) {
            crowd = before == crowded ? crowd + 1 : 1;
            crowded = before;
            index.crowd = crowd > index.crowd ? crowd : index.crowd;
        }
    }
    for (; entries && written <= key_map.length >> index.shift; written++)
        entries[written] = inside->ends.params.last_bin;
    return index;
}

static void add_index(const vkhist_axis *axis, const struct axis_edges *inside, struct search_params *search,
                      struct table *table)
{
    const uint32_t capacity = index_capacity(axis);
    struct search_index index =
        make_index(inside, vkhist_ordinal_key_map(inside->type, &inside->ends), capacity, NULL);
    struct key_map linear;
    if (index.crowd > 1 && vkhist_linear_key_map(axis, inside->type, &inside->ends, &linear)) {
        struct search_index other = make_index(inside, linear, capacity, NULL);
        index = other.crowd < index.crowd ? other : index;
    }
    make_index(inside, index.key_map, capacity, table->entries + table->length);
    vkhist_key_map_write(&index.key_map, search);
    search->shift = index.shift;
    search->index = (uint32_t)table->length;
    search->reach = index.crowd == 0 ? 0 : power_of_two_below(index.crowd);
    table->length += (index.key_map.length >> index.shift) + 1;
}

/* Bins whose width is a power of two often have every edge on a key. A sample's key is rounded towards 0,
 * so for a negative one that does not settle its bin. */
static bool edges_fall_on_keys(const vkhist_axis *axis, const struct key_map *key_map)
{
    const double lo = ldexp(axis->lo, key_map->scale);
    const double hi = ldexp(axis->hi, key_map->scale);
    const uint32_t width = key_map->length / axis->bins;
    return (axis->lo == 0 || lo >= 1) && lo == floor(lo) && hi == floor(hi) &&
           width * axis->bins == key_map->length && width == power_of_two_below(width);
}

static void add_estimate(const vkhist_axis *axis, const struct key_map *key_map, struct search_params *search)
{
    vkhist_key_map_write(key_map, search);
    while ((uint64_t)axis->bins << (search->shift + 1) <= min_u32(key_map->length - 1, MAX_POSITION))
        search->shift++;
    search->slope = (uint32_t)(((uint64_t)axis->bins << search->shift << 32) / key_map->length);
    search->reach = ESTIMATE_ERROR;
    if (edges_fall_on_keys(axis, key_map)) {
        search->reach = 0;
        const uint32_t width = key_map->length / axis->bins;
        search->shift = (uint32_t)ilogb(width);
    }
}

/* Vulkan's log2 is off by 3 units in the last place, or 2^-21 near 1. Rounding the factor, the product, the
 * origin and the sum each adds a unit in the last place at most. The estimate gets as many bits after the
 * point as keep all that under ESTIMATE_OVER. Returns false if they are too few. */
static bool add_log_estimate(const vkhist_axis *axis, struct search_params *search)
{
    const double lo = log2(axis->lo);
    const double hi = log2(axis->hi);
    const double stops = fmax(fabs(lo), fabs(hi));
    const double factor = axis->bins / (hi - lo);
    const double error = 0x1p-23 * (factor * (4 + 6 * stops) + 2 * axis->bins);
    if (!(stops <= MAX_FLOAT_SCALE && ldexp(error, MIN_LOG_SHIFT) <= ESTIMATE_OVER))
        return false;
    const int shift = ilogb(ESTIMATE_OVER / error);
    search->by = BY_LOGARITHM;
    search->base = bits_of((float)ldexp(factor, shift));
    search->origin = bits_of((float)(ESTIMATE_UNDER - ldexp(lo * factor, shift)));
    search->shift = (uint32_t)shift;
    /* The first and the last sample are up to a float's spacing from their edges, and must be checked too.
     */
    search->reach = ESTIMATE_ERROR + 1;
    return true;
}

static void write_thresholds(const struct axis_edges *inside, uint32_t *entries)
{
    for (size_t bin = 0; bin <= inside->ends.params.last_bin; bin++) {
        uint64_t threshold = threshold_of(inside, (uint32_t)bin);
        if (is_double(inside->type)) {
            entries[2 * bin] = (uint32_t)threshold;
            entries[2 * bin + 1] = (uint32_t)(threshold >> 32);
        } else {
            entries[bin] = (uint32_t)(is_float(inside->type) ? threshold : threshold - inside->ends.first);
        }
    }
}

static vkhist_status add_axis(const struct problem *problem, const vkhist_axis *axis, struct bin_params *bin,
                              struct table *table)
{
    struct axis_edges inside = {.type = problem->type,
                                .ends = vkhist_axis_ends(axis, problem->type, problem->bins)};
    bin->ends = inside.ends.params;
    bin->search = (struct search_params){.first_low = (uint32_t)inside.ends.first,
                                         .last_low = (uint32_t)inside.ends.last,
                                         .thresholds = (uint32_t)table->length};
    table->length += threshold_words(axis, problem->type);
    if (is_automatic(axis) || inside.ends.first > inside.ends.last)
        return SUCCESS;

    double *edges = vkhist_new_edges(axis);
    if (!edges)
        return NO_HOST_MEMORY("the edges");
    inside.edges = edges;
    while (threshold_of(&inside, inside.ends.params.last_bin) > inside.ends.last)
        inside.ends.params.last_bin--;
    bin->ends.last_bin = inside.ends.params.last_bin;
    write_thresholds(&inside, table->entries + bin->search.thresholds);

    struct key_map linear;
    if (is_even(axis) && vkhist_linear_key_map(axis, problem->type, &inside.ends, &linear))
        add_estimate(axis, &linear, &bin->search);
    else if (vkhist_binning_of(problem) != BIN_BY_LOGARITHM || !add_log_estimate(axis, &bin->search))
        add_index(axis, &inside, &bin->search, table);
    vkhist_heap_free(edges);
    return SUCCESS;
}

uint32_t vkhist_binning_of(const struct problem *problem)
{
    const bool floats = is_float(problem->type);
    bool by_scale = !floats;
    bool by_logarithm = floats && !is_double(problem->type);
    bool by_estimate = false;
    for (const vkhist_axis *axis = problem->axis; axis < problem->axis + problem->axes; axis++) {
        by_scale = by_scale && is_even(axis) && !is_automatic(axis);
        by_logarithm = by_logarithm && axis->flags & VKHIST_LOG && !is_automatic(axis);
        by_estimate = by_estimate || (is_even(axis) && (floats || is_automatic(axis)));
    }
    if (by_scale || problem->histograms == 0)
        return BIN_BY_SCALE;
    if (by_logarithm)
        return BIN_BY_LOGARITHM;
    return by_estimate ? BIN_BY_ESTIMATE : BIN_BY_SEARCH;
}

static bool needs_thresholds(const struct problem *problem)
{
    return vkhist_binning_of(problem) != BIN_BY_SCALE;
}

/* The device writes each automatic axis apart. */
static bool repeats_first(const struct problem *problem, uint32_t axis)
{
    return axis != 0 && problem->shares_axis && !is_automatic(&problem->axis[0]);
}

static size_t entry_bound(const struct problem *problem)
{
    size_t entries = 1 + vkhist_light_lut_length(problem) + vkhist_fraction_entries(problem);
    for (uint32_t i = 0; i < problem->axes && needs_thresholds(problem); i++) {
        if (!repeats_first(problem, i))
            entries += threshold_words(&problem->axis[i], problem->type) + index_capacity(&problem->axis[i]);
    }
    return entries;
}

uint64_t vkhist_table_bound(const struct problem *problem)
{
    return sizeof(struct table_head) + (uint64_t)entry_bound(problem) * sizeof(uint32_t);
}

vkhist_status vkhist_table_build(const struct problem *problem, uint32_t *entries, struct table *table)
{
    *table = (struct table){
        .head = {.colour = problem->colour.params},
        .entries = entries,
        .length = 1, /* so that no search index is at 0 */
    };
    table->head.colour.light_lut = (uint32_t)table->length;
    for (uint32_t i = 0; i < vkhist_light_lut_length(problem); i++)
        entries[table->length++] = bits_of(vkhist_light_lut_entry(problem, i));
    vkhist_mosaic_write(&problem->mosaic, table->head.mosaic);
    table->head.fractions = (uint32_t)table->length;
    TRY(vkhist_fractions_write(problem, entries + table->length));
    table->length += vkhist_fraction_entries(problem);
    for (uint32_t i = 0; i < problem->axes; i++) {
        const vkhist_axis *axis = &problem->axis[i];
        table->head.bins[i] = axis->bins;
        if (problem->histograms == 0 || repeats_first(problem, i))
            table->head.axes[i] = table->head.axes[0];
        else if (needs_thresholds(problem))
            TRY(add_axis(problem, axis, &table->head.axes[i], table));
        else
            table->head.axes[i] = vkhist_fixed_scale(axis, problem->type, problem->bins);
    }
    return SUCCESS;
}
