#include "policy/submissions.h"

/* Windows resets a GPU that spends two seconds on one submission. Work is reckoned here in global atomics on
 * one address, the slowest thing that a sample can cost. docs/devices.md has an H100's times at these bounds;
 * the share of other kinds of device is a guess. */
#define MAX_DISCRETE_WORK (UINT64_C(1) << 28)
#define MAX_OTHER_WORK (UINT64_C(1) << 26)

/* A correction crosses the bus three times. On four lanes of PCIe 3 that would be half a second. */
#define MAX_CORRECTED_SIZE (1 << 29)

/* A weight has up to seven atomics, and the statistics about as many. */
#define SUMMING_WORK 8U

/* A cell has workgroups of its own, which clear and flush their shared memory. */
#define CELL_WORK 1024

/* Asking the system about the pages, and pinning them, costs more than a short copy. Not measured on a GPU
 * that shares its memory. */
#define MIN_IMPORTED_SIZE (1 << 20)

/* The bus is idle while the first chunk is copied, so an input is cut into so many; but each costs a
 * submission. */
#define MIN_CHUNKS 4
#define MIN_CHUNK_SIZE (2 << 20)

/* The gaps between rows are pinned too. */
#define MAX_IMPORTED_SPREAD 2

static uint64_t max_work(const vkhist_facts *facts)
{
    return facts->kind == VKHIST_DEVICE_DISCRETE ? MAX_DISCRETE_WORK : MAX_OTHER_WORK;
}

uint64_t vkhist_chunk_pixels(const vkhist_facts *facts, const struct problem *problem,
                             const struct geometry *geometry, uint64_t chunk_size)
{
    const uint64_t sample_work =
        (is_weighted(problem) ? SUMMING_WORK : 1U) + (problem->flags & VKHIST_STATS ? SUMMING_WORK : 0U);
    const uint64_t pixel_work =
        problem->axes * (sample_work + CELL_WORK / max_u64(tile_pixels(problem, geometry), 1));
    const struct view *view = &geometry->view;
    const uint32_t size = staged_pixel_size(problem, view);
    const uint64_t most = min_u64(chunk_size / size, max_work(facts) / pixel_work);
    /* A chunk is rounded down to whole rows or vectors, which must not leave a sliver for one more. */
    const uint64_t share =
        view_pixels(view) / MIN_CHUNKS + (view->size[DOWN] > 1 ? view->size[ACROSS] : VECTOR_SIZE);
    return is_across_bus(facts) ? min_u64(most, max_u64(share, MIN_CHUNK_SIZE / size)) : most;
}

bool vkhist_corrects_in_time(const vkhist_facts *facts, const struct problem *problem,
                             const struct geometry *geometry)
{
    return max_u64(tile_pixels(problem, geometry), (uint64_t)CELL_WORK + problem->bins) <=
               max_work(facts) / problem->cells &&
           view_pixels(&geometry->view) * input_pixel_size(&geometry->view) <= MAX_CORRECTED_SIZE;
}

bool vkhist_reads_in_place(const vkhist_facts *facts, const struct problem *problem, const struct view *view)
{
    const uint64_t size = view_pixels(view) * input_pixel_size(view);
    const uint64_t span =
        vkhist_view_span(view, SAMPLES) + vkhist_view_span(view, MASK) + vkhist_view_span(view, WEIGHTS);
    return facts->import_alignment != 0 && !reads_ycbcr(problem) && !is_planar(problem) &&
           !runs_upwards(&view->planes[SAMPLES]) && size >= MIN_IMPORTED_SIZE &&
           span / MAX_IMPORTED_SPREAD <= size;
}
