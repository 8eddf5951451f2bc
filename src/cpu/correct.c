/* Finds the window, counts, makes each cell's LUTs as the reference does, and applies them: each step on
 * several threads. */
#include "cpu/correct.h"

#include "base/heap.h"
#include "base/status.h"
#include "cpu/apply.h"
#include "cpu/luts.h"
#include "cpu/reference/clahe.h"
#include "cpu/reference/count.h"
#include "cpu/reference/lut.h"
#include "cpu/reference/window.h"
#include "desc/check.h"
#include "desc/window.h"
#include "policy/cpu.h"
#include "results/arrays.h"
#include "results/stats.h"

/* In a part. CLAHE works out the tiles of its columns once for them all. */
#define MIN_BLENDED_ROWS 16

struct correction_job {
    const struct problem *problem;
    const struct geometry *geometry;
    const struct correction *correction;
    uint64_t *counts;
    struct luts luts;
    struct corner_entry *corners; /* of each image, for CLAHE */
    size_t corner_count;          /* of one; else 0 */
    struct part_limits part;
};

static void make_lut(void *data, uint32_t worker, uint32_t cell)
{
    (void)worker;
    const struct correction_job *job = data;
    const struct problem *problem = job->problem;
    uint64_t *counts = job->counts + (size_t)cell * problem->histograms * problem->bins;
    if (!problem->operation->blends_tiles) {
        vkhist_image_luts(problem, job->correction, cell, counts, &job->luts);
        return;
    }
    uint64_t counted = 0;
    for (size_t bin = 0; bin < problem->bins; bin++)
        counted += counts[bin];
    vkhist_clahe_lut(&job->correction->params, counts, problem->bins, counted,
                     job->luts.entries + (size_t)cell * problem->bins);
}

static void write_corner(void *data, uint32_t worker, uint32_t task)
{
    (void)worker;
    const struct correction_job *job = data;
    const size_t bins = job->problem->bins;
    vkhist_corner_write(job->problem, mapping_of(job->problem, &job->luts, task / job->corner_count).luts,
                        task % job->corner_count, job->corners + task * bins);
}

static void apply_part(void *data, uint32_t worker, uint32_t task)
{
    (void)worker;
    const struct correction_job *job = data;
    const struct problem *problem = job->problem;
    const struct view part = vkhist_part_at(&job->geometry->view, job->part, task);
    for (uint64_t image = 0; image < part.size[IMAGES]; image++) {
        struct view one = part;
        vkhist_view_narrow(&one, IMAGES, image, 1);
        const struct mapping mapping = mapping_of(problem, &job->luts, one.corner[IMAGES]);
        vkhist_apply_mapping(problem, job->geometry, &mapping,
                             job->corners + one.corner[IMAGES] * job->corner_count * problem->bins, &one,
                             job->correction);
    }
}

static uint32_t lut_workers(const struct cpu *cpu, const struct problem *problem)
{
    return vkhist_workers_for(vkhist_cpu_lut_time(problem) * (double)problem->cells, cpu->pool.size);
}

static vkhist_status find_luts(struct cpu *cpu, struct correction_job *job)
{
    const vkhist_arrays *inputs = job->correction->inputs;
    TRY(vkhist_cpu_count(cpu, job->problem, job->geometry,
                         VKHIST_ARRAYS(.flags = VKHIST_ACCUMULATE, .samples = inputs->samples,
                                       .mask = inputs->mask, .counts = job->counts)));
    vkhist_pool_run(&cpu->pool, (struct loop){make_lut, job, (uint32_t)job->problem->cells,
                                              lut_workers(cpu, job->problem), NULL});
    return SUCCESS;
}

static void apply_luts(struct cpu *cpu, struct correction_job *job)
{
    const struct problem *problem = job->problem;
    const struct view *view = &job->geometry->view;
    vkhist_pool_run(&cpu->pool,
                    (struct loop){write_corner, job, (uint32_t)(job->corner_count * view->size[IMAGES]),
                                  lut_workers(cpu, problem), NULL});
    job->part = vkhist_even_parts(view_pixels(view));
    if (problem->operation->blends_tiles)
        job->part.pixels = max_u64(job->part.pixels, MIN_BLENDED_ROWS * view->size[ACROSS]);
    const double time = (double)view_pixels(view) * vkhist_cpu_applying_time(problem);
    vkhist_pool_run(&cpu->pool, (struct loop){apply_part, job, (uint32_t)vkhist_part_count(view, job->part),
                                              vkhist_workers_for(time, cpu->pool.size), NULL});
}

static vkhist_status find_window(struct cpu *cpu, struct problem *problem, struct geometry geometry,
                                 vkhist_arrays arrays)
{
    vkhist_range range = {problem->window.ends[0], problem->window.ends[1]};
    vkhist_status status = SUCCESS;
    if (problem->window.is_automatic) {
        struct problem raw = vkhist_window_problem(problem);
        vkhist_keep_only_extremes(&raw, &geometry);
        status = vkhist_results_create(&raw, &arrays);
        if (status.code == VKHIST_OK)
            status = cpu ? vkhist_cpu_count(cpu, &raw, &geometry, &arrays)
                         : vkhist_reference_count(&raw, &geometry, &arrays);
        vkhist_stats all = {0};
        for (size_t i = 0; status.code == VKHIST_OK && i < stats_count(&raw); i++)
            vkhist_stats_merge(&all, &arrays.stats[i]);
        range = vkhist_stats_range(&all, 0);
        vkhist_results_destroy(&arrays);
    }
    problem->window.params = vkhist_window_of((float)range.lo, (float)range.hi);
    return status;
}

/* `problem` is the job's. */
static vkhist_status run_correction(struct cpu *cpu, struct problem *problem, struct correction_job *job)
{
    const struct correction *correction = job->correction;
    if (correction->table) {
        TRY(vkhist_luts_import(problem, correction->table, &job->luts));
    } else {
        if (has_window(problem))
            TRY(find_window(cpu, problem, *job->geometry, *correction->inputs));
        TRY(cpu ? find_luts(cpu, job)
                : vkhist_reference_luts(problem, job->geometry, correction, job->counts, &job->luts));
    }
    if (correction->measures)
        vkhist_luts_export(problem, &job->luts, correction->output);
    else if (cpu)
        apply_luts(cpu, job);
    else
        vkhist_reference_apply(problem, job->geometry, correction, &job->luts);
    return SUCCESS;
}

vkhist_status vkhist_cpu_correct(struct cpu *cpu, const struct problem *problem,
                                 const struct geometry *geometry, const struct correction *correction)
{
    struct problem own = *problem;
    const size_t luts = (size_t)problem->cells * cell_luts(problem);
    const size_t corners = problem->operation->blends_tiles ? corner_count(problem) : 0;
    struct correction_job job = {
        .problem = &own,
        .geometry = geometry,
        .correction = correction,
        .counts = vkhist_heap_zeroed(correction->table ? 1 : (size_t)histogram_count(problem) * problem->bins,
                                     sizeof *job.counts),
        .luts = {vkhist_heap_zeroed(luts * problem->bins, sizeof *job.luts.entries),
                 vkhist_heap_zeroed(luts, sizeof *job.luts.gains)},
        .corners = vkhist_heap_zeroed(max_u64(corners * geometry->view.size[IMAGES] * problem->bins, 1),
                                      sizeof *job.corners),
        .corner_count = corners,
    };
    const vkhist_status status = job.counts && job.luts.entries && job.luts.gains && job.corners
                                     ? run_correction(cpu, &own, &job)
                                     : NO_HOST_MEMORY("the correction's LUTs");
    vkhist_heap_free(job.counts);
    vkhist_heap_free(job.luts.entries);
    vkhist_heap_free(job.luts.gains);
    vkhist_heap_free(job.corners);
    return status;
}
