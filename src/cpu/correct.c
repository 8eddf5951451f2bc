/* Counts, makes each cell's LUT as the reference does, and applies them: each step on several threads. */
#include "cpu/correct.h"

#include "base/heap.h"
#include "base/status.h"
#include "cpu/apply.h"
#include "cpu/reference/clahe.h"
#include "cpu/reference/lut.h"
#include "policy/cpu.h"

/* Nanoseconds for each entry of a LUT. */
#define ENTRY_TIME 5

/* In a part. CLAHE works out the tiles of its columns once for them all. */
#define MIN_BLENDED_ROWS 32

struct job {
    const struct problem *problem;
    const struct geometry *geometry;
    const struct correction *correction;
    uint64_t *counts;
    uint16_t *luts;
    uint32_t *contrast_gains; /* of each cell */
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

static void apply_part(void *data, uint32_t worker, uint32_t task)
{
    (void)worker;
    const struct job *job = data;
    const struct problem *problem = job->problem;
    const struct view part = vkhist_part_at(&job->geometry->view, job->part, task);
    for (uint64_t image = 0; image < part.size[IMAGES]; image++) {
        struct view one = part;
        vkhist_view_narrow(&one, IMAGES, image, 1);
        const size_t cell = (size_t)one.corner[IMAGES] * problem->tiles[ACROSS] * problem->tiles[DOWN];
        const struct mapping mapping = {job->luts + cell * problem->bins, job->contrast_gains[cell]};
        vkhist_apply_mapping(problem, job->geometry, &mapping, &one, job->correction);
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
    const double lut_time = ENTRY_TIME * (double)problem->cells * problem->bins;
    vkhist_pool_run(&cpu->pool, (struct loop){make_lut, job, (uint32_t)problem->cells,
                                              vkhist_workers_for(lut_time, cpu->pool.size), NULL});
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
    struct job job = {
        .problem = problem,
        .geometry = geometry,
        .correction = correction,
        .counts = vkhist_heap_zeroed(cells * problem->histograms * problem->bins, sizeof *job.counts),
        .luts = vkhist_heap_zeroed(cells * problem->bins, sizeof *job.luts),
        .contrast_gains = vkhist_heap_zeroed(cells, sizeof *job.contrast_gains),
    };
    const vkhist_status status = job.counts && job.luts && job.contrast_gains
                                     ? run(cpu, &job)
                                     : NO_HOST_MEMORY("the correction's LUTs");
    vkhist_heap_free(job.counts);
    vkhist_heap_free(job.luts);
    vkhist_heap_free(job.contrast_gains);
    return status;
}
