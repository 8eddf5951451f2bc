/* The CPU backend's choices, and what its work costs. */
#pragma once

#include "desc/geometry.h"

/* More would only wait for the memory. Not measured past 16. */
#define DEFAULT_MAX_THREADS 32

/* Stores that pass the cache by make each thread's copy faster. But from so many threads on, the memory is
 * the limit, and a chunk that stays in the cache spares it: 16 threads send 1 GiB to an H100 in 25 ms,
 * against 30. */
#define MIN_CACHED_COPIERS 8

/* Whether to bin each code of 8 or 16 bits once; and whether to count the codes first, and bin those counts.
 */
bool vkhist_cpu_bins_codes(const struct problem *problem, const struct geometry *geometry);
bool vkhist_cpu_counts_codes(const struct problem *problem, const struct geometry *geometry);

/* The first axes that count the first bytes of a pixel, in their order. */
static inline uint32_t leading_bytes(const struct problem *problem)
{
    uint32_t count = 0;
    while (problem->type.size == 1 && count < problem->axes && problem->select[count] == count)
        count++;
    return count;
}

/* Whether the codes are bytes with no others between them, and enough to count two at a time. */
bool vkhist_cpu_counts_pairs(const struct problem *problem, const struct geometry *geometry,
                             uint32_t threads);

/* Nanoseconds that one thread takes to count a cell; to make its LUT; and to apply the LUTs to a pixel. */
double vkhist_cpu_cell_time(const struct problem *problem, const struct geometry *geometry, uint32_t threads);
double vkhist_cpu_lut_time(const struct problem *problem);
double vkhist_cpu_applying_time(const struct problem *problem);
double vkhist_drawing_time(uint64_t pixels);

/* Nanoseconds that one thread takes to copy so many bytes to or from staging memory. */
double vkhist_copying_time(uint64_t size);

/* The same to pack one pixel from its planes, if it has any. */
double vkhist_packing_time(const struct problem *problem);

/* How many threads are worth waking for work that takes one of them so many nanoseconds. */
uint32_t vkhist_workers_for(double time, uint32_t threads);

/* The parts that threads take in turn. They follow from the size alone, so that statistics are rounded alike
 * on any number of threads. */
struct part_limits vkhist_even_parts(uint64_t pixels);
