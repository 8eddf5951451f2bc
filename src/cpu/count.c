/* Shares the work out. Where there are many cells, each worker takes whole ones. Otherwise all take parts of
 * one cell at a time, and then merge their counters. */
#include "cpu/count.h"

#include "base/status.h"
#include "cpu/add.h"
#include "cpu/deliver.h"
#include "policy/cpu.h"
#include "results/arrays.h"
#include "results/stats.h"

/* After so many parts the counters are delivered, before any could overflow. */
#define ROUND_PARTS 1024
#define MAX_PART_PIXELS (MAX_UNCARRIED_WEIGHTS / ROUND_PARTS)

/* Of each table, and of the limbs, in one task of a merge. */
#define MERGED_KEYS 4096

/* So many cells for each worker even out. */
#define CELLS_A_WORKER 4
#define MAX_CELL_TASKS 1024

struct count_job {
    struct pool *pool;
    const struct geometry *geometry;
    struct method method;
    uint32_t workers;
    bool shares_cells; /* among the workers */
    struct part_limits part;
    uint64_t cells_a_task;
    uint64_t worker_size; /* of its scratch: its counters, and then each part's statistics */
};

/* Some parts of a view, counted by the workers from `leader` on. */
struct round {
    const struct count_job *job;
    uint32_t leader, workers;
    uint64_t cell;
    struct view view;
    uint64_t first_part;
};

static struct counters counters_of(const struct round *round, uint32_t worker)
{
    const struct count_job *job = round->job;
    return (struct counters){&job->method,
                             job->method.recipe->scratch + (round->leader + worker) * job->worker_size,
                             round->cell, NULL};
}

static bool has_part_stats(const struct method *method)
{
    return method->problem->flags & VKHIST_STATS && !method->counts_codes;
}

static vkhist_stats *part_stats(const struct round *round, uint32_t part)
{
    const struct method *method = &round->job->method;
    return (vkhist_stats *)(counters_of(round, 0).memory + method->size) +
           (size_t)part * method->problem->axes;
}

static void count_part(void *data, uint32_t worker, uint32_t part)
{
    const struct round *round = data;
    const struct method *method = &round->job->method;
    const struct view view = vkhist_part_at(&round->view, round->job->part, round->first_part + part);
    vkhist_stats stats[MAX_AXES] = {{0}};
    struct counters counters = counters_of(round, worker);
    counters.stats = stats;
    vkhist_each_block(method->problem, round->job->geometry, &view, method->arrays, method->block_pixels,
                      vkhist_counters_add, &counters);
    if (has_part_stats(method))
        memcpy(part_stats(round, part), stats, method->problem->axes * sizeof *stats);
}

static void collapse(void *data, uint32_t worker)
{
    const struct counters counters = counters_of(data, worker);
    vkhist_counters_collapse(&counters);
}

static void merge_keys(void *data, uint32_t unused, uint32_t task)
{
    (void)unused;
    const struct round *round = data;
    const struct method *method = &round->job->method;
    const struct counters leader = counters_of(round, 0);
    const size_t first = (size_t)task * MERGED_KEYS;
    const size_t limbs_a_key = (size_t)method->problem->histograms * method->sums.limbs;
    for (uint32_t worker = 1; worker < round->workers; worker++) {
        const struct counters other = counters_of(round, worker);
        for (uint32_t i = 0; i < method->tables; i++) {
            struct key_table *table = table_in(&other, i);
            if (first < table->end)
                vkhist_move_counts(table_in(&leader, i)->counts + first, table->counts + first,
                                   min_u64(table->end - first, MERGED_KEYS));
        }
        int64_t *to = limbs_in(&leader);
        int64_t *from = limbs_in(&other);
        for (size_t i = first * limbs_a_key;
             i < min_u64((first + MERGED_KEYS) * limbs_a_key, method->limb_count); i++) {
            to[i] += from[i];
            from[i] = 0;
        }
    }
}

static void merge_counters(struct round *round)
{
    const struct method *method = &round->job->method;
    vkhist_pool_run(round->job->pool,
                    (struct loop){merge_keys, round, (uint32_t)divide_up(method->table.keys, MERGED_KEYS),
                                  round->workers, NULL});
    const struct counters leader = counters_of(round, 0);
    for (uint32_t worker = 1; worker < round->workers; worker++) {
        const struct counters other = counters_of(round, worker);
        for (uint32_t i = 0; i < method->tables; i++) {
            table_in(&leader, i)->end = max_u32(table_in(&leader, i)->end, table_in(&other, i)->end);
            table_in(&other, i)->end = 0;
        }
    }
}

static void count_view(struct round *round)
{
    const struct count_job *job = round->job;
    const struct method *method = &job->method;
    const uint32_t axes = method->problem->axes;
    const struct counters leader = counters_of(round, 0);
    const uint64_t all_parts = vkhist_part_count(&round->view, job->part);
    for (round->first_part = 0; round->first_part < all_parts; round->first_part += ROUND_PARTS) {
        const uint32_t parts = (uint32_t)min_u64(all_parts - round->first_part, ROUND_PARTS);
        for (size_t i = 0; round->first_part != 0 && i < method->limb_count; i += method->sums.limbs)
            vkhist_sums_carry(&method->sums, limbs_in(&leader) + i);
        round->workers =
            vkhist_pool_run(job->pool, (struct loop){count_part, round, parts,
                                                     job->shares_cells ? job->workers : 1, collapse});
        if (round->workers > 1)
            merge_counters(round);
        vkhist_deliver_counts(&leader);
        for (size_t i = 0; has_part_stats(method) && i < (size_t)parts * axes; i++) {
            vkhist_stats_merge(&method->arrays->stats[round->cell * axes + i % axes],
                               &part_stats(round, 0)[i]);
            part_stats(round, 0)[i] = (vkhist_stats){0};
        }
    }
}

/* CLAHE mirrors the region outwards. Narrows a view of it to the pixels that stand for the places from
 * `place` on, up to `end` or the next turn. Returns how many those are. */
static uint64_t narrow_mirrored(struct view *region, enum dimension d, uint64_t place, uint64_t end)
{
    const uint64_t length = region->size[d];
    const uint64_t period = max_u64(2 * (length - 1), 1);
    const uint64_t phase = place % period;
    const uint64_t count = min_u64(end - place, (phase < length ? length : period) - phase);
    vkhist_view_narrow(region, d, phase < length ? phase : period - phase - (count - 1), count);
    return count;
}

static void count_cell(const struct count_job *job, uint32_t leader, uint64_t index)
{
    const struct view cell = vkhist_cell_view(job->method.problem, job->geometry, index);
    const uint64_t right = cell.corner[ACROSS] + cell.size[ACROSS];
    const uint64_t bottom = cell.corner[DOWN] + cell.size[DOWN];
    struct round round = {.job = job, .leader = leader, .cell = index};
    for (uint64_t y = cell.corner[DOWN]; y < bottom;) {
        struct view rows = job->geometry->view;
        vkhist_view_narrow(&rows, IMAGES, cell.corner[IMAGES], 1);
        y += narrow_mirrored(&rows, DOWN, y, bottom);
        for (uint64_t x = cell.corner[ACROSS]; x < right;) {
            round.view = rows;
            x += narrow_mirrored(&round.view, ACROSS, x, right);
            count_view(&round);
        }
    }
    const struct counters counters = counters_of(&round, 0);
    vkhist_deliver_sums(&counters);
}

static void count_cells(void *data, uint32_t worker, uint32_t task)
{
    const struct count_job *job = data;
    const uint64_t end = min_u64((task + 1) * job->cells_a_task, job->method.problem->cells);
    for (uint64_t cell = task * job->cells_a_task; cell < end; cell++)
        count_cell(job, worker, cell);
}

/* A worker must count more than it has to clear and merge. */
static void share_out(struct count_job *job, uint32_t threads)
{
    const struct method *method = &job->method;
    const struct problem *problem = method->problem;
    const uint64_t pixels = tile_pixels(problem, job->geometry);
    const double cell_time = vkhist_cpu_cell_time(problem, job->geometry, threads);
    const uint64_t affordable = pixels * problem->axes * sizeof(uint32_t) / max_u64(method->size, 1);
    const uint32_t within = method->tables == 0 && problem->histograms != 0
                                ? 1
                                : (uint32_t)min_u64(vkhist_workers_for(cell_time, threads), affordable);
    const uint32_t across =
        (uint32_t)min_u64(vkhist_workers_for(cell_time * (double)problem->cells, threads), problem->cells);
    job->shares_cells = within >= across && problem->cells < (uint64_t)CELLS_A_WORKER * within;
    job->workers = job->shares_cells ? within : across;
    job->cells_a_task = divide_up(problem->cells, MAX_CELL_TASKS);
    job->part = vkhist_even_parts(pixels);
    job->part.pixels = min_u64(job->part.pixels, MAX_PART_PIXELS);
    /* Rows leave no part under half full, but for each one's last. */
    const uint64_t parts = min_u64(4 * divide_up(pixels, job->part.pixels), ROUND_PARTS);
    job->worker_size =
        method->size +
        (has_part_stats(method) ? round_up(parts * problem->axes * sizeof(vkhist_stats), CACHE_LINE) : 0);
}

vkhist_status vkhist_cpu_count(struct cpu *cpu, const struct problem *problem,
                               const struct geometry *geometry, const vkhist_arrays *arrays)
{
    if (view_pixels(&geometry->view) == 0) {
        vkhist_results_begin(problem, arrays);
        return SUCCESS;
    }
    struct recipe *recipe = NULL;
    TRY(vkhist_recipe_take(&cpu->recipes, problem, &recipe));
    const struct exponents exponents =
        vkhist_find_exponents(&cpu->pool, problem->weights, &geometry->view, arrays->weights);
    struct count_job job = {&cpu->pool, geometry,
                            .method =
                                vkhist_method_for(problem, geometry, arrays, exponents, cpu->pool.size)};
    job.method.recipe = recipe;
    share_out(&job, cpu->pool.size);
    const vkhist_status status =
        vkhist_recipe_reserve(recipe, job.method.tables != 0 && vkhist_cpu_bins_codes(problem, geometry),
                              max_u64(job.workers * job.worker_size, 1));
    if (status.code == VKHIST_OK) {
        vkhist_results_begin(problem, arrays);
        vkhist_pool_run(&cpu->pool, (struct loop){count_cells, &job,
                                                  (uint32_t)divide_up(problem->cells, job.cells_a_task),
                                                  job.shares_cells ? 1 : job.workers, NULL});
    }
    if (cpu->keeps_nothing)
        recipe->cached.destroy(&recipe->cached);
    else
        vkhist_cache_put(&cpu->recipes, &recipe->cached);
    return status;
}
