/* Counts, makes each cell's LUT as the reference does, and applies them: each step on several threads. */
#include "cpu/correct.h"

#include "base/heap.h"
#include "base/status.h"
#include "cpu/apply.h"
#include "cpu/reference/clahe.h"
#include "cpu/reference/lut.h"
#include "policy/cpu.h"

/* In a part. CLAHE works out the tiles of its columns once for them all. */
#define MIN_BLENDED_ROWS 16

struct job {
    const struct problem *problem;
    const struct geometry *geometry;
    const struct correction *correction;
    uint64_t *counts;
    uint16_t *luts;
    uint32_t *contrast_gains;     /* of each cell */
    struct corner_entry *corners; /* of each image, for CLAHE */
    size_t corner_count;          /* of one; else 0 */
    struct part_limits part;
};

static void make_lut(void *data, uint32_t worker, uint32_t cell)
{
    (void)worker;
    const struct job *job = data;
    const struct problem *problem = job->problem;
    uint64_t *counts = job->counts + (size_t)cell * problem->histograms * problem->bins;
    uint16_t *lut = job->luts + (size_t)cell * problem->bins;
    if (problem->operation->has_target)
        job->contrast_gains[cell] =
            vkhist_contrast_gain(counts, job->correction->target, max_code_of(problem));
    if (!problem->operation->blends_tiles) {
        vkhist_cpu_lut(problem, job->correction, counts, lut);
        return;
    }
    uint64_t counted = 0;
    for (size_t bin = 0; bin < problem->bins; bin++)
        counted += counts[bin];
    vkhist_clahe_lut(&job->correction->params, counts, problem->bins, counted, lut);
}

static size_t first_cell(const struct problem *problem, uint64_t image)
{
    return (size_t)image * problem->tiles[ACROSS] * problem->tiles[DOWN];
}

static void write_corner(void *data, uint32_t worker, uint32_t task)
{
    (void)worker;
    const struct job *job = data;
    const size_t bins = job->problem->bins;
    vkhist_corner_write(job->problem, job->luts + first_cell(job->problem, task / job->corner_count) * bins,
                        task % job->corner_count, job->corners + task * bins);
}

static void apply_part(void *data, uint32_t worker, uint32_t task)
{
    (void)worker;
    const struct job *job = data;
    const struct problem *problem = job->problem;
    const struct view part = vkhist_part_at(&job->geometry->view, job->part, task);
    for (uint64_t image = 0; image < part.size[IMAGES]; image++) {
        struct view one = part;
        vkhist_view_narrow(&one, IMAGES, image, 1);
        const size_t cell = first_cell(problem, one.corner[IMAGES]);
        const struct mapping mapping = {job->luts + cell * problem->bins, job->contrast_gains[cell]};
        vkhist_apply_mapping(problem, job->geometry, &mapping,
                             job->corners + one.corner[IMAGES] * job->corner_count * problem->bins, &one,
                             job->correction);
    }
}

static vkhist_status run(struct cpu *cpu, struct job *job)
{
    const struct problem *problem = job->problem;
    const struct view *view = &job->geometry->view;
    const vkhist_arrays *inputs = job->correction->inputs;
    TRY(vkhist_cpu_count(cpu, problem, job->geometry,
                         VKHIST_ARRAYS(.flags = VKHIST_ACCUMULATE, .samples = inputs->samples,
                                       .mask = inputs->mask, .counts = job->counts)));
    const uint32_t workers =
        vkhist_workers_for(vkhist_cpu_lut_time(problem) * (double)problem->cells, cpu->pool.size);
    vkhist_pool_run(&cpu->pool, (struct loop){make_lut, job, (uint32_t)problem->cells, workers, NULL});
    vkhist_pool_run(
        &cpu->pool,
        (struct loop){write_corner, job, (uint32_t)(job->corner_count * view->size[IMAGES]), workers, NULL});
    job->part = vkhist_even_parts(view_pixels(view));
    if (problem->operation->blends_tiles)
        job->part.pixels = max_u64(job->part.pixels, MIN_BLENDED_ROWS * view->size[ACROSS]);
    const double time = (double)view_pixels(view) * vkhist_cpu_applying_time(problem);
    vkhist_pool_run(&cpu->pool, (struct loop){apply_part, job, (uint32_t)vkhist_part_count(view, job->part),
                                              vkhist_workers_for(time, cpu->pool.size), NULL});
    return SUCCESS;
}

vkhist_status vkhist_cpu_correct(struct cpu *cpu, const struct problem *problem,
                                 const struct geometry *geometry, const struct correction *correction)
{
    const size_t cells = (size_t)problem->cells;
    const size_t corners = problem->operation->blends_tiles ? corner_count(problem) : 0;
    struct job job = {
        .problem = problem,
        .geometry = geometry,
        .correction = correction,
        .counts = vkhist_heap_zeroed(cells * problem->histograms * problem->bins, sizeof *job.counts),
        .luts = vkhist_heap_zeroed(cells * problem->bins, sizeof *job.luts),
        .contrast_gains = vkhist_heap_zeroed(cells, sizeof *job.contrast_gains),
        .corners = vkhist_heap_zeroed(max_u64(corners * geometry->view.size[IMAGES] * problem->bins, 1),
                                      sizeof *job.corners),
        .corner_count = corners,
    };
    const vkhist_status status = job.counts && job.luts && job.contrast_gains && job.corners
                                     ? run(cpu, &job)
                                     : NO_HOST_MEMORY("the correction's LUTs");
    vkhist_heap_free(job.counts);
    vkhist_heap_free(job.luts);
    vkhist_heap_free(job.contrast_gains);
    vkhist_heap_free(job.corners);
    return status;
}
