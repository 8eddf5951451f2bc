#include "policy/routing.h"

#include "policy/cpu.h"
#include "policy/tuning.h"

#include <math.h>

/* Nanoseconds on an H100 with PCIe 5, and the Xeon beside it. */
#define CALL_TIME 130e3      /* to submit, wait and read back, whatever the size */
#define CORRECTION_TIME 60e3 /* more, for its further kernels */
#define BUS_BYTE_TIME 0.023
#define MEMORY_BYTE_TIME 0.02 /* to copy a byte, on however many threads */
#define RESULT_TIME 0.5       /* for each counter that is read back */
#define ROW_COPY_TIME 6.0     /* to start the copy of a row */
#define LOOP_TIME 10e3        /* to share a call out among threads, and merge */

/* The share of a thread's own speed that each further thread adds. They share cores, caches and memory. */
#define THREAD_GAIN 0.9

/* The first chunk is copied before the bus starts. */
#define UNOVERLAPPED_SHARE 0.25

/* A device rounds its sums of weights after every 2^32 pixels, less a chunk. */
#define MAX_ALIKE_WEIGHTS (UINT64_C(1) << 31)

/* docs/exactness.md has what Vulkan leaves open. */
static bool may_differ(const vkhist_facts *facts, const struct problem *problem, uint64_t pixels)
{
    bool rounds = problem->operation->blends_tiles || problem->colour.reading & (READ_LINEAR | READ_WINDOW);
    for (uint32_t i = 0; is_float(problem->type) && i < problem->axes; i++) {
        if (source_of(problem, i) != SOURCE_MIX)
            continue;
        /* The device may flush a denormal term. Light from codes is over 2^-20. */
        for (int colour = 0; colour < 3; colour++) {
            const float weight = fabsf(float_of(problem->colour.params.mixes[i].weights[colour]));
            if (is_float(problem->stored) || (weight != 0 && weight < 0x1p-60F))
                return true;
        }
    }
    return (rounds && !facts->rounds_to_even) || transforms(problem) ||
           (problem->flags & VKHIST_STATS && !problem->finds_range) ||
           (is_float(problem->weights) && pixels > MAX_ALIKE_WEIGHTS);
}

bool vkhist_may_route(const vkhist_facts *facts, const struct problem *problem,
                      const struct geometry *geometry)
{
    return !is_software(facts) && !may_differ(facts, problem, view_pixels(&geometry->view));
}

static double shared_time(double time, uint32_t threads)
{
    const uint32_t workers = vkhist_workers_for(time, threads);
    return time / (1 + THREAD_GAIN * (workers - 1)) + (workers > 1 ? LOOP_TIME : 0);
}

static double results_time(const struct problem *problem)
{
    return RESULT_TIME * (double)histogram_count(problem) * counter_count(problem);
}

double vkhist_cpu_time(const struct problem *problem, const struct geometry *geometry, uint32_t threads)
{
    const double cells = (double)problem->cells;
    const double counting = shared_time(cells * vkhist_cpu_cell_time(problem, geometry, threads), threads);
    if (!corrects(problem))
        return counting;
    return counting +
           shared_time(cells * vkhist_cpu_lut_time(problem), (uint32_t)min_u64(threads, problem->cells)) +
           shared_time((double)view_pixels(&geometry->view) * vkhist_cpu_applying_time(problem), threads);
}

static double crossing_time(uint64_t size, uint32_t copies, uint32_t threads)
{
    const double copying = fmax(shared_time(vkhist_copying_time(copies * size), threads),
                                MEMORY_BYTE_TIME * (double)(copies * size));
    const double bus = BUS_BYTE_TIME * (double)size;
    return fmax(copying, bus) + UNOVERLAPPED_SHARE * fmin(copying, bus);
}

/* A correction's output is copied twice: what it replaces is saved first. */
double vkhist_device_time(const struct problem *problem, const struct geometry *geometry, uint32_t threads)
{
    const struct view *view = &geometry->view;
    const double up = CALL_TIME +
                      crossing_time(view_pixels(view) * staged_pixel_size(problem, view), 1, threads) +
                      shared_time((double)view_pixels(view) * vkhist_packing_time(problem) +
                                      ROW_COPY_TIME * (double)(view->size[DOWN] * view->size[IMAGES]),
                                  threads);
    return up + (corrects(problem)
                     ? CORRECTION_TIME + crossing_time(view_pixels(view) * input_size(problem), 2, threads)
                     : results_time(problem));
}

/* One call that was held up must not shut the device out. */
double vkhist_slowness_after(double slowness, double measured)
{
    return slowness + (fmin(measured, 2 * slowness) - slowness) / 4;
}

/* So the device gets another try now and then. */
double vkhist_slowness_faded(double slowness)
{
    return slowness - (slowness - 1) / 128;
}
