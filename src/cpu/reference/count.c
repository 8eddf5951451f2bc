#include "cpu/reference/count.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "cpu/reference/binner.h"
#include "cpu/reference/colours.h"
#include "cpu/reference/stats.h"
#include "cpu/reference/values.h"
#include "desc/colour.h"
#include "results/arrays.h"

#include <string.h>

/* Tallying pays once a cell has this many samples for each value of the type. */
#define MIN_TALLY_DENSITY 2

/* Neighbouring samples go to different tallies, so that equal ones do not wait for each other. */
#define TALLY_COPIES 4

struct walk {
    const struct problem *problem;
    const struct geometry *geometry;
    const vkhist_arrays *arrays;
    struct binner binners[MAX_AXES];
    uint64_t *tallies; /* by axis and stored value, so that each value is binned once; or NULL */
    size_t stored_values;
    uint32_t *srgb_lut; /* NULL unless sRGB is decoded */
    size_t cell;
};

/* Up to BLOCK_PIXELS pixels of one row. */
struct block {
    const unsigned char *planes[PLANES];
    size_t pixels;
};

/* Returns how many pass the mask. */
static size_t read_masked(const struct walk *walk, const struct block *block, enum plane_name plane,
                          uint32_t axis, double *values)
{
    const struct problem *problem = walk->problem;
    const struct type type = plane == WEIGHTS ? problem->weights : problem->type;
    const size_t offset = plane == WEIGHTS ? 0 : (size_t)problem->select[axis] * type.size;
    if (plane == SAMPLES && problem->colour.whole)
        vkhist_read_colours(problem, walk->srgb_lut, block->planes[plane], axis, block->pixels, values);
    else
        vkhist_read_values(type, block->planes[plane] + offset, pixel_size_in(&walk->geometry->view, plane),
                           block->pixels, values);
    if (!block->planes[MASK])
        return block->pixels;
    size_t kept = 0;
    for (size_t i = 0; i < block->pixels; i++) {
        values[kept] = values[i];
        kept += block->planes[MASK][i] != 0;
    }
    return kept;
}

static void add_count(const struct walk *walk, size_t histogram, uint32_t counter, uint64_t times)
{
    uint64_t *count = vkhist_count_at(walk->problem, walk->arrays, histogram, counter);
    if (count)
        *count += times;
}

static void add_weights(const struct walk *walk, const struct block *block, size_t histogram,
                        const uint32_t *counters)
{
    const struct problem *problem = walk->problem;
    double weights[BLOCK_PIXELS];
    const size_t count = read_masked(walk, block, WEIGHTS, 0, weights);
    for (size_t i = 0; i < count; i++) {
        const uint64_t whole = is_float(problem->weights) ? 0 : (uint64_t)weights[i];
        const vkhist_sums one = {weights[i], weights[i] * weights[i], {whole}, {whole * whole}};
        vkhist_sums *sums = vkhist_sums_at(problem, walk->arrays, histogram, counters[i]);
        if (sums)
            vkhist_sums_add(sums, &one, problem->weights);
    }
}

static void add_counters(const struct walk *walk, const struct block *block, uint32_t channel,
                         const uint32_t *counters, size_t count)
{
    const uint32_t bins = walk->problem->bins;
    const size_t histogram = walk->cell * walk->problem->histograms + channel;
    uint64_t *counts = walk->arrays->counts + histogram * bins;
    for (size_t i = 0; i < count; i++) {
        if (counters[i] < bins)
            counts[counters[i]]++;
        else
            add_count(walk, histogram, counters[i], 1);
    }
    if (is_weighted(walk->problem))
        add_weights(walk, block, histogram, counters);
}

static void join_counters(const struct problem *problem, uint32_t axis, const uint32_t *counters,
                          size_t count, uint32_t *joint)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t so_far = axis == 0 ? 0 : joint[i];
        const uint32_t highest = so_far > counters[i] ? so_far : counters[i];
        joint[i] = highest >= problem->bins ? highest : so_far * problem->axis[axis].bins + counters[i];
    }
}

static void count_block(struct walk *walk, const struct block *block)
{
    const struct problem *problem = walk->problem;
    double values[BLOCK_PIXELS];
    uint32_t counters[BLOCK_PIXELS];
    uint32_t joint[BLOCK_PIXELS];
    for (uint32_t axis = 0; axis < problem->axes; axis++) {
        const size_t count = read_masked(walk, block, SAMPLES, axis, values);
        if (problem->histograms != 0)
            vkhist_bin_values(&walk->binners[problem->shares_axis ? 0 : axis], values, count, counters);
        if (problem->flags & VKHIST_STATS)
            vkhist_stats_add(&walk->arrays->stats[walk->cell * problem->axes + axis], values, count);
        if (problem->histograms == problem->axes) {
            add_counters(walk, block, axis, counters, count);
        } else if (problem->histograms != 0) {
            join_counters(problem, axis, counters, count, joint);
            if (axis + 1 == problem->axes)
                add_counters(walk, block, 0, joint, count);
        }
    }
}

static void tally_block(const struct walk *walk, const struct block *block)
{
    const struct problem *problem = walk->problem;
    const size_t step = pixel_size(problem);
    const size_t pixels = block->pixels;
    for (uint32_t axis = 0; axis < problem->axes; axis++) {
        uint64_t *tallies = walk->tallies + axis * walk->stored_values * TALLY_COPIES;
        const unsigned char *from =
            block->planes[SAMPLES] + (size_t)problem->select[axis] * problem->type.size;
        for (size_t i = 0; problem->type.size == 1 && i < pixels; i++)
            tallies[(size_t)from[i * step] * TALLY_COPIES + i % TALLY_COPIES]++;
        for (size_t i = 0; problem->type.size == 2 && i < pixels; i++) {
            uint16_t stored = 0;
            memcpy(&stored, from + i * step, sizeof stored);
            tallies[(size_t)stored * TALLY_COPIES + i % TALLY_COPIES]++;
        }
    }
}

static void bin_tallies(const struct walk *walk, uint32_t axis)
{
    const struct problem *problem = walk->problem;
    uint64_t *tallies = walk->tallies + axis * walk->stored_values * TALLY_COPIES;
    for (size_t i = 0; i < walk->stored_values * TALLY_COPIES; i++) {
        if (tallies[i] == 0)
            continue;
        const uint16_t wide = (uint16_t)(i / TALLY_COPIES);
        const unsigned char narrow = (unsigned char)wide;
        double value = 0;
        uint32_t counter = 0;
        vkhist_read_values(problem->type, problem->type.size == 1 ? &narrow : (const unsigned char *)&wide, 0,
                           1, &value);
        vkhist_bin_values(&walk->binners[problem->shares_axis ? 0 : axis], &value, 1, &counter);
        add_count(walk, walk->cell * problem->histograms + axis, counter, tallies[i]);
        tallies[i] = 0;
    }
}

static struct block block_at(const struct walk *walk, const uint64_t *at, uint64_t end)
{
    const void *const inputs[PLANES] = {walk->arrays->samples, walk->arrays->mask, walk->arrays->weights};
    struct block block = {.pixels = (size_t)min_u64(BLOCK_PIXELS, end - at[ACROSS])};
    for (int name = 0; name < PLANES; name++) {
        const struct plane *plane = &walk->geometry->view.planes[name];
        if (name == SAMPLES || plane->steps[ACROSS] != 0)
            block.planes[name] = (const unsigned char *)inputs[name] + offset_in(plane, at);
    }
    return block;
}

static void count_cell(struct walk *walk)
{
    const struct problem *problem = walk->problem;
    const uint64_t column = walk->cell % problem->tiles[ACROSS];
    const uint64_t row = walk->cell / problem->tiles[ACROSS] % problem->tiles[DOWN];
    const uint64_t right = tile_start(problem, walk->geometry, ACROSS, column + 1);
    const uint64_t bottom = tile_start(problem, walk->geometry, DOWN, row + 1);
    uint64_t at[DIMENSIONS] = {[IMAGES] = walk->cell / problem->tiles[ACROSS] / problem->tiles[DOWN]};
    for (at[DOWN] = tile_start(problem, walk->geometry, DOWN, row); at[DOWN] < bottom; at[DOWN]++) {
        for (at[ACROSS] = tile_start(problem, walk->geometry, ACROSS, column); at[ACROSS] < right;
             at[ACROSS] += BLOCK_PIXELS) {
            struct block block = block_at(walk, at, right);
            unsigned char visible[BLOCK_PIXELS];
            if (problem->colour.reading & READ_VISIBLE) {
                vkhist_find_visible(problem, block.planes[SAMPLES], block.planes[MASK], block.pixels,
                                    visible);
                block.planes[MASK] = visible;
            }
            if (walk->tallies)
                tally_block(walk, &block);
            else
                count_block(walk, &block);
        }
    }
    for (uint32_t axis = 0; axis < problem->axes && walk->tallies; axis++)
        bin_tallies(walk, axis);
}

static vkhist_status prepare(struct walk *walk)
{
    const struct problem *problem = walk->problem;
    const uint32_t binners = problem->histograms == 0 ? 0 : problem->shares_axis ? 1 : problem->axes;
    for (uint32_t axis = 0; axis < binners; axis++)
        TRY(vkhist_binner_create(&problem->axis[axis], problem->type, problem->bins, &walk->binners[axis]));
    if (problem->colour.reading & READ_DECODING) {
        walk->srgb_lut =
            vkhist_heap_zeroed((size_t)problem->colour.params.max_codes[0] + 1, sizeof *walk->srgb_lut);
        if (!walk->srgb_lut)
            return NO_HOST_MEMORY("the sRGB LUT");
        vkhist_srgb_to_linear(problem->colour.params.max_codes[0], walk->srgb_lut);
    }
    if (problem->type.size > 2 || is_weighted(problem) || problem->colour.whole ||
        problem->flags & (VKHIST_JOINT | VKHIST_MASKED | VKHIST_STATS))
        return SUCCESS;
    walk->stored_values = (size_t)1 << (8 * problem->type.size);
    if (tile_pixels(problem, walk->geometry) < MIN_TALLY_DENSITY * walk->stored_values)
        return SUCCESS;
    walk->tallies = vkhist_heap_zeroed(walk->stored_values * TALLY_COPIES * MAX_AXES, sizeof *walk->tallies);
    return walk->tallies ? SUCCESS : NO_HOST_MEMORY("the CPU's tallies");
}

vkhist_status vkhist_cpu_count(const struct problem *problem, const struct geometry *geometry,
                               const vkhist_arrays *arrays)
{
    struct walk walk = {.problem = problem, .geometry = geometry, .arrays = arrays};
    vkhist_status status = prepare(&walk);
    if (status.code == VKHIST_OK) {
        vkhist_results_begin(problem, arrays);
        for (; walk.cell < problem->cells && view_pixels(&geometry->view) != 0; walk.cell++)
            count_cell(&walk);
    }
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        vkhist_heap_free(walk.binners[axis].edges);
    vkhist_heap_free(walk.tallies);
    vkhist_heap_free(walk.srgb_lut);
    return status;
}
