#include "staging/slices.h"

#include "base/heap.h"
#include "base/status.h"
#include "binning/edges.h"
#include "results/arrays.h"
#include "staging/stream.h"

#include <math.h>

/* Some neighbouring cells, and some neighbouring bins of their histograms. */
struct slice {
    struct problem problem;
    struct geometry geometry;
};

static bool fits(const struct staging *staging, const struct slice *slice)
{
    return vkhist_device_takes(staging->device, &slice->problem, &slice->geometry);
}

/* ---- One cell's bins ---- */

struct binned {
    struct staging *staging;
    const struct slice *cell;
    double *edges[MAX_AXES]; /* infinite at the ends, if the axis clamps */
};

/* The axis's bins from `first` on, as edges. Only its last bin is closed. */
static vkhist_axis some_bins(const vkhist_axis *axis, const double *edges, uint32_t first, uint32_t most)
{
    const uint32_t bins = min_u32(most, axis->bins - first);
    const bool is_closed = first + bins == axis->bins && axis->flags & (VKHIST_CLOSED | VKHIST_CLAMP);
    return (vkhist_axis){bins, is_closed ? VKHIST_CLOSED : 0, edges[first], edges[first + bins],
                         edges + first};
}

/* Up to `most` bins of each histogram, from `first` on. Those of a joint one make a box. */
static struct slice slice_of_bins(const struct binned *binned, uint32_t first, uint32_t most)
{
    struct slice slice = *binned->cell;
    struct problem *problem = &slice.problem;
    problem->flags &= ~VKHIST_STATS;
    problem->bins = 1;
    for (uint32_t i = problem->axes; i-- != 0;) {
        const uint32_t bins = problem->axis[i].bins;
        const uint32_t start = is_joint(problem) ? first % bins : min_u32(first, bins - 1);
        problem->axis[i] = some_bins(&problem->axis[i], binned->edges[i], start, most);
        if (is_joint(problem)) {
            most = problem->axis[i].bins == bins ? most / bins : 1;
            first /= bins;
        }
        problem->bins = is_joint(problem) ? problem->bins * problem->axis[i].bins
                                          : max_u32(problem->bins, problem->axis[i].bins);
    }
    problem->repeats_axis = false;
    return slice;
}

/* Counts the slice, and copies its bins to those of the cell from `first` on. */
static vkhist_status count_bins(const struct binned *binned, const struct slice *slice, uint32_t first,
                                const vkhist_arrays *arrays)
{
    const struct problem *whole = &binned->cell->problem;
    vkhist_arrays part = *arrays;
    vkhist_status status = vkhist_results_create(&slice->problem, &part);
    if (status.code == VKHIST_OK)
        status = vkhist_stream_count(binned->staging, &slice->problem, &slice->geometry, &part);
    for (size_t i = 0; status.code == VKHIST_OK && i < whole->histograms; i++) {
        if (!is_joint(whole) && first >= whole->axis[i].bins)
            continue;
        const size_t bins = slice->problem.bins;
        memcpy(arrays->counts + i * whole->bins + first, part.counts + i * bins, bins * sizeof *part.counts);
        if (part.sums)
            memcpy(arrays->sums + i * whole->bins + first, part.sums + i * bins, bins * sizeof *part.sums);
    }
    vkhist_results_destroy(&part);
    return status;
}

/* With one bin on each axis, the samples outside are the same. The statistics come with them. */
static vkhist_status count_outside(const struct binned *binned, vkhist_arrays arrays)
{
    struct slice slice = *binned->cell;
    double ends[MAX_AXES][2];
    uint64_t counts[MAX_AXES] = {0};
    vkhist_sums sums[MAX_AXES] = {{0}};
    for (uint32_t i = 0; i < slice.problem.axes; i++) {
        vkhist_axis *axis = &slice.problem.axis[i];
        ends[i][0] = axis->lo;
        ends[i][1] = axis->hi;
        *axis = (vkhist_axis){1, axis->flags & ~VKHIST_LOG, axis->lo, axis->hi, ends[i]};
    }
    slice.problem.bins = 1;
    arrays.counts = counts;
    arrays.sums = arrays.sums ? sums : NULL;
    return vkhist_stream_count(binned->staging, &slice.problem, &slice.geometry, &arrays);
}

static vkhist_status count_each_slice(struct binned *binned, const vkhist_arrays *arrays)
{
    const struct problem *problem = &binned->cell->problem;
    TRY(count_outside(binned, *arrays));
    for (uint32_t i = 0; i < problem->axes; i++) {
        const vkhist_axis *axis = &problem->axis[i];
        binned->edges[i] = vkhist_new_edges(axis);
        if (!binned->edges[i])
            return NO_HOST_MEMORY("the edges");
        if (axis->flags & VKHIST_CLAMP) {
            binned->edges[i][0] = -INFINITY;
            binned->edges[i][axis->bins] = INFINITY;
        }
    }
    uint32_t most = problem->bins;
    for (uint32_t first = 0; first < problem->bins;) {
        const struct slice slice = slice_of_bins(binned, first, most);
        if (most > 1 && !fits(binned->staging, &slice)) {
            most = (most + 1) / 2;
            continue;
        }
        TRY(count_bins(binned, &slice, first, arrays));
        first += slice.problem.bins;
    }
    return SUCCESS;
}

static vkhist_status count_by_bins(struct staging *staging, const struct slice *cell,
                                   const vkhist_arrays *arrays)
{
    struct binned binned = {staging, cell, {NULL}};
    const vkhist_status status = count_each_slice(&binned, arrays);
    for (size_t i = 0; i < MAX_AXES; i++)
        vkhist_heap_free(binned.edges[i]);
    return status;
}

/* ---- Cells ---- */

/* Up to `most` cells from `first` on: whole images, one row of tiles, or one tile. */
static struct slice slice_of_cells(const struct slice *whole, uint64_t first, uint64_t most)
{
    const uint32_t *tiles = whole->problem.tiles;
    const uint64_t image_cells = (uint64_t)tiles[ACROSS] * tiles[DOWN];
    struct slice slice = *whole;
    struct view *view = &slice.geometry.view;
    const struct view cell = vkhist_cell_view(&whole->problem, &whole->geometry, first);
    const uint64_t images = min_u64(max_u64(most / image_cells, 1), view->size[IMAGES] - cell.corner[IMAGES]);
    vkhist_view_narrow(view, IMAGES, cell.corner[IMAGES], images);
    for (enum dimension d = ACROSS; d <= DOWN; d++) {
        if (most >= (d == ACROSS ? tiles[ACROSS] : image_cells))
            continue;
        vkhist_view_narrow(view, d, cell.corner[d], cell.size[d]);
        slice.geometry.extent[d] = cell.size[d];
        slice.problem.tiles[d] = 1;
    }
    for (enum dimension d = ACROSS; d <= DOWN; d++)
        slice.geometry.origin[d] += view->corner[d];
    memset(view->corner, 0, sizeof view->corner);
    slice.problem.cells = images * slice.problem.tiles[ACROSS] * slice.problem.tiles[DOWN];
    return slice;
}

static vkhist_status count_by_cells(struct staging *staging, const struct slice *whole,
                                    const vkhist_arrays *arrays)
{
    uint64_t most = whole->problem.cells;
    for (uint64_t first = 0; first < whole->problem.cells;) {
        const struct slice slice = slice_of_cells(whole, first, most);
        const bool is_small = fits(staging, &slice);
        if (!is_small && most > 1) {
            most = (most + 1) / 2;
            continue;
        }
        const vkhist_arrays part = vkhist_results_from(&whole->problem, arrays, first);
        TRY(is_small || slice.problem.histograms == 0
                ? vkhist_stream_count(staging, &slice.problem, &slice.geometry, &part)
                : count_by_bins(staging, &slice, &part));
        first += slice.problem.cells;
    }
    return SUCCESS;
}

/* A later slice may fail, so the caller's arrays get nothing before the last. */
vkhist_status vkhist_sliced_count(struct staging *staging, const struct problem *problem,
                                  const struct geometry *geometry, const vkhist_arrays *arrays)
{
    vkhist_arrays all = *arrays;
    vkhist_status status = vkhist_results_create(problem, &all);
    if (status.code == VKHIST_OK && view_pixels(&geometry->view) != 0)
        status = count_by_cells(staging, &(struct slice){*problem, *geometry}, &all);
    if (status.code == VKHIST_OK) {
        vkhist_results_begin(problem, arrays);
        vkhist_results_merge(problem, arrays, &all);
    }
    vkhist_results_destroy(&all);
    return status;
}
