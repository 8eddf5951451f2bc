#include "cpu/reference/count.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "cpu/reference/binner.h"
#include "cpu/reference/colours.h"
#include "cpu/reference/layout.h"
#include "cpu/reference/stats.h"
#include "cpu/reference/values.h"
#include "desc/transfer.h"
#include "results/arrays.h"

struct walk {
    const struct problem *problem;
    const struct geometry *geometry;
    const vkhist_arrays *arrays;
    struct binner binners[MAX_AXES];
    float *light_lut; /* NULL unless codes are decoded */
    size_t cell;
};

/* Up to BLOCK_PIXELS pixels of one row. */
struct row_part {
    const unsigned char *planes[PLANES];
    size_t pixels;
};

/* Returns how many pass the mask. */
static size_t read_masked(const struct walk *walk, const struct row_part *block, enum plane_name plane,
                          uint32_t axis, double *values)
{
    const struct problem *problem = walk->problem;
    const struct type type = plane == WEIGHTS ? problem->weights : problem->type;
    const size_t offset = plane == WEIGHTS ? 0 : (size_t)problem->select[axis] * type.size;
    if (plane == SAMPLES && problem->colour.whole)
        vkhist_read_colours(problem, walk->light_lut, block->planes[plane], axis, block->pixels, values);
    else
        vkhist_read_values(type, block->planes[plane] + offset,
                           plane == WEIGHTS ? type.size : pixel_size(problem), block->pixels, values);
    if (!block->planes[MASK])
        return block->pixels;
    size_t kept = 0;
    for (size_t i = 0; i < block->pixels; i++) {
        values[kept] = values[i];
        kept += block->planes[MASK][i] != 0;
    }
    return kept;
}

static void add_weights(const struct walk *walk, const struct row_part *block, size_t histogram,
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

static void add_counters(const struct walk *walk, const struct row_part *block, uint32_t channel,
                         const uint32_t *counters, size_t count)
{
    const size_t histogram = walk->cell * walk->problem->histograms + channel;
    for (size_t i = 0; i < count; i++) {
        uint64_t *total = count_at(walk->problem, walk->arrays, histogram, counters[i]);
        if (total)
            ++*total;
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

/* For the axes from `first` up to `end`. */
static void count_block(struct walk *walk, const struct row_part *block, uint32_t first, uint32_t end)
{
    const struct problem *problem = walk->problem;
    double values[BLOCK_PIXELS];
    uint32_t counters[BLOCK_PIXELS];
    uint32_t joint[BLOCK_PIXELS];
    for (uint32_t axis = first; axis < end; axis++) {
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

static struct row_part block_at(const struct walk *walk, const uint64_t *at, uint64_t end)
{
    const void *const inputs[PLANES] = {walk->arrays->samples, walk->arrays->mask, walk->arrays->weights};
    struct row_part block = {.pixels = (size_t)min_u64(BLOCK_PIXELS, end - at[ACROSS])};
    for (int name = 0; name < PLANES; name++) {
        const struct plane *plane = &walk->geometry->view.planes[name];
        if (name == SAMPLES || plane->steps[ACROSS] != 0)
            block.planes[name] = (const unsigned char *)inputs[name] + offset_in(plane, at);
    }
    return block;
}

static void count_mosaic(struct walk *walk, struct row_part block, const uint64_t *at)
{
    const struct problem *problem = walk->problem;
    const uint8_t *row = problem->mosaic.colours[mosaic_phase(problem, walk->geometry, DOWN, at[DOWN])];
    const unsigned char *mask = block.planes[MASK];
    unsigned char has_colour[BLOCK_PIXELS];
    block.planes[MASK] = has_colour;
    for (uint32_t colour = 0; colour < problem->axes; colour++) {
        for (size_t i = 0; i < block.pixels; i++)
            has_colour[i] = (!mask || mask[i] != 0) &&
                            row[mosaic_phase(problem, walk->geometry, ACROSS, at[ACROSS] + i)] == colour;
        count_block(walk, &block, colour, colour + 1);
    }
}

/* One block, up to column `end` at most. */
static void count_from(struct walk *walk, const uint64_t *at, uint64_t end)
{
    const struct problem *problem = walk->problem;
    const struct geometry *geometry = walk->geometry;
    struct row_part block = block_at(walk, at, end);
    unsigned char packed[CONVERTED_BLOCK_SIZE];
    unsigned char visible[BLOCK_PIXELS];
    if (needs_packing(problem)) {
        vkhist_pack_pixels(problem, &geometry->view, walk->arrays, at, block.pixels,
                           problem->colour.params.padding, packed);
        block.planes[SAMPLES] = packed;
    }
    if (needs_converting(problem)) {
        for (size_t i = 0; i < block.pixels; i++)
            visible[i] = !block.planes[MASK] || block.planes[MASK][i] != 0;
        vkhist_make_plain(problem, &geometry->view, block.planes[SAMPLES], block.pixels, packed, visible);
        block.planes[SAMPLES] = packed;
        block.planes[MASK] = visible;
    }
    if (problem->colour.reading & READ_VISIBLE) {
        vkhist_find_visible(problem, block.planes[SAMPLES], block.planes[MASK], block.pixels, visible);
        block.planes[MASK] = visible;
    }
    if (geometry->pattern.radius != 0) {
        for (size_t i = 0; i < block.pixels; i++)
            visible[i] = (!block.planes[MASK] || block.planes[MASK][i] != 0) &&
                         is_in_pattern(geometry->pattern, (uint32_t)(at[ACROSS] + i), (uint32_t)at[DOWN]);
        block.planes[MASK] = visible;
    }
    if (is_mosaic(problem))
        count_mosaic(walk, block, at);
    else
        count_block(walk, &block, 0, problem->axes);
}

static void walk_cell(struct walk *walk)
{
    const struct problem *problem = walk->problem;
    const uint64_t column = walk->cell % problem->tiles[ACROSS];
    const uint64_t row = walk->cell / problem->tiles[ACROSS] % problem->tiles[DOWN];
    const uint64_t right = tile_start(problem, walk->geometry, ACROSS, column + 1);
    const uint64_t bottom = tile_start(problem, walk->geometry, DOWN, row + 1);
    uint64_t at[DIMENSIONS] = {[IMAGES] = walk->cell / problem->tiles[ACROSS] / problem->tiles[DOWN]};
    for (at[DOWN] = tile_start(problem, walk->geometry, DOWN, row); at[DOWN] < bottom; at[DOWN]++) {
        for (at[ACROSS] = tile_start(problem, walk->geometry, ACROSS, column); at[ACROSS] < right;
             at[ACROSS] += BLOCK_PIXELS)
            count_from(walk, at, right);
    }
}

static vkhist_status prepare(struct walk *walk)
{
    const struct problem *problem = walk->problem;
    const uint32_t binners = problem->histograms == 0 ? 0 : problem->shares_axis ? 1 : problem->axes;
    for (uint32_t axis = 0; axis < binners; axis++)
        TRY(vkhist_binner_create(&problem->axis[axis], problem->type, problem->bins, &walk->binners[axis]));
    if (!(problem->colour.reading & READ_DECODING))
        return SUCCESS;
    walk->light_lut = vkhist_heap_zeroed(vkhist_light_lut_length(problem), sizeof *walk->light_lut);
    if (!walk->light_lut)
        return NO_HOST_MEMORY("the light LUT");
    for (uint32_t i = 0; i < vkhist_light_lut_length(problem); i++)
        walk->light_lut[i] = vkhist_light_lut_entry(problem, i);
    return SUCCESS;
}

vkhist_status vkhist_reference_count(const struct problem *problem, const struct geometry *geometry,
                                     const vkhist_arrays *arrays)
{
    struct walk walk = {.problem = problem, .geometry = geometry, .arrays = arrays};
    vkhist_status status = prepare(&walk);
    if (status.code == VKHIST_OK) {
        vkhist_results_begin(problem, arrays);
        for (; walk.cell < problem->cells && view_pixels(&geometry->view) != 0; walk.cell++)
            walk_cell(&walk);
    }
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        vkhist_heap_free(walk.binners[axis].edges);
    vkhist_heap_free(walk.light_lut);
    return status;
}
