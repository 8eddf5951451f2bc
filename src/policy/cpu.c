#include "policy/cpu.h"

#include <math.h>

/* Nanoseconds on one thread. Those of the benchmark's ten works are from the Xeon beside an H100, on a photo;
 * the others are rough. */
#define CODE_TIME 0.45 /* to count a code */
#define PAIRED_CODE_TIME 0.32
#define SHALLOW_WORD_TIME 0.6 /* one of 12 bits */
#define WORD_TIME 0.8         /* one of 16 */
#define MIX_TIME 0.6          /* to derive a value from R, G and B */
#define TRANSFORM_TIME 6.0    /* to put them through a matrix and a curve */
#define BINNING_TIME 1.2      /* to bin a sample and count it */
#define SEARCH_TIME 1.5       /* more, where the bins are not even */
#define FAR_COUNTER_TIME 3.0  /* more, where the counters pass the L2 cache */
#define STATS_TIME 1.5
#define EXTREMES_TIME 0.5
#define WEIGHT_TIME 6.0
#define LOOKUP_TIME 0.4    /* to put a sample through a LUT */
#define BLEND_TIME 2.5     /* to blend CLAHE's four */
#define CHROMA_TIME 8      /* to move a colour with its luma */
#define ROW_TIME 12.0      /* to start one */
#define GATHERING_TIME 0.5 /* in its place, for a row of one pixel */
#define CELL_TIME 1000.0   /* to start a cell, and deliver a small table */
#define ENTRY_TIME 8.0     /* to make one of a LUT */
#define PACKING_TIME 0.6   /* to put the planes of a video pixel together */
#define WINDOW_TIME 0.5    /* to make a sample a code, or the other way */
#define DRAWING_TIME 40.0  /* for a pixel of a scope */
#define BYTE_COPY_TIME 0.1

#define NEAR_COUNTERS (1 << 18)

/* A thread's share is at least this long. With 30 us, a picture of 256x256 takes half as long again. */
#define MIN_SHARE_TIME 12e3

/* Every code is looked at, in an eighth of the time that binning a sample takes. */
#define MAX_CODES_A_PIXEL 8

/* For one thread. Splitting the pairs afterwards takes what pairing saves on half as many. */
#define MIN_PAIRED_PIXELS (1 << 18)

/* Enough for threads that start late or run slowly to even out. */
#define PARTS 256
#define MIN_PART_PIXELS 8192

bool vkhist_cpu_bins_codes(const struct problem *problem, const struct geometry *geometry)
{
    return problem->type.size <= 2 &&
           tile_pixels(problem, geometry) >= (1U << 8 * problem->type.size) / MAX_CODES_A_PIXEL;
}

bool vkhist_cpu_counts_codes(const struct problem *problem, const struct geometry *geometry)
{
    return vkhist_cpu_bins_codes(problem, geometry) && !is_weighted(problem) && !is_joint(problem);
}

bool vkhist_cpu_counts_pairs(const struct problem *problem, const struct geometry *geometry, uint32_t threads)
{
    const bool has_no_gaps =
        is_mosaic(problem)   ? false
        : problem->axes == 1 ? problem->channels == 1 || is_derived(problem, 0)
                             : problem->axes == problem->channels && leading_bytes(problem) == problem->axes;
    return vkhist_cpu_counts_codes(problem, geometry) && problem->type.size == 1 && has_no_gaps &&
           tile_pixels(problem, geometry) / divide_up(threads, problem->cells) >= MIN_PAIRED_PIXELS;
}

double vkhist_packing_time(const struct problem *problem)
{
    return reads_ycbcr(problem) || is_planar(problem) ? PACKING_TIME : 0;
}

/* To make a pixel plain, or to store it again. */
static double converting_time(const struct problem *problem)
{
    return (problem->layout != VKHIST_INTERLEAVED || reads_ycbcr(problem) ? PACKING_TIME : 0) +
           (has_window(problem) ? WINDOW_TIME * problem->channels : 0);
}

/* For a sample that is not counted by its code. */
static double value_time(const struct problem *problem, const vkhist_axis *axis)
{
    if (problem->finds_range)
        return EXTREMES_TIME;
    return BINNING_TIME + (isinf(vkhist_axis_unevenness(axis)) ? SEARCH_TIME : 0) +
           (problem->flags & VKHIST_STATS ? STATS_TIME : 0);
}

double vkhist_cpu_cell_time(const struct problem *problem, const struct geometry *geometry, uint32_t threads)
{
    const bool by_codes = vkhist_cpu_counts_codes(problem, geometry);
    const double code_time = vkhist_cpu_counts_pairs(problem, geometry, threads) ? PAIRED_CODE_TIME
                             : problem->type.size == 1                           ? CODE_TIME
                             : problem->bins <= 4096                             ? SHALLOW_WORD_TIME
                                                                                 : WORD_TIME;
    double time = converting_time(problem) +
                  (problem->window.is_automatic ? EXTREMES_TIME * colour_count(problem) : 0) +
                  (decodes_whole_pixels(problem) ? 3 * MIX_TIME : 0) +
                  (transforms(problem) ? TRANSFORM_TIME : 0);
    for (uint32_t i = 0; i < (is_mosaic(problem) ? 1 : problem->axes); i++) {
        time += is_derived(problem, i) ? MIX_TIME * problem->type.size : 0;
        time += by_codes ? code_time : value_time(problem, &problem->axis[i]);
    }
    time += problem->histograms * ((is_weighted(problem) ? WEIGHT_TIME : 0) +
                                   (problem->bins > NEAR_COUNTERS ? FAR_COUNTER_TIME : 0));
    return time * (double)tile_pixels(problem, geometry) +
           (geometry->view.size[ACROSS] == 1 ? GATHERING_TIME : ROW_TIME) *
               (double)tile_size(problem, geometry, DOWN) +
           CELL_TIME;
}

double vkhist_cpu_lut_time(const struct problem *problem)
{
    return ENTRY_TIME * problem->bins * cell_luts(problem);
}

double vkhist_cpu_applying_time(const struct problem *problem)
{
    const double level = problem->operation->blends_tiles ? BLEND_TIME * problem->stored.size : LOOKUP_TIME;
    return 2 * converting_time(problem) + (problem->channels < 3       ? level
                                           : looks_up_colours(problem) ? 3 * LOOKUP_TIME
                                                                       : MIX_TIME + level + CHROMA_TIME);
}

double vkhist_drawing_time(uint64_t pixels)
{
    return DRAWING_TIME * (double)pixels;
}

double vkhist_copying_time(uint64_t size)
{
    return BYTE_COPY_TIME * (double)size;
}

uint32_t vkhist_workers_for(double time, uint32_t threads)
{
    return time >= MIN_SHARE_TIME * threads ? threads
                                            : (uint32_t)max_u64((uint64_t)(time / MIN_SHARE_TIME), 1);
}

struct part_limits vkhist_even_parts(uint64_t pixels)
{
    return (struct part_limits){round_up(pixels / PARTS + 1, MIN_PART_PIXELS), UINT64_MAX};
}
