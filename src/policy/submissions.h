/* How the blocking calls hand their input to the device: how much at a time, and whether they copy it. */
#pragma once

#include "desc/geometry.h"

/* Bytes that the blocking call sends at a time, unless the options say otherwise.
 * Beside an H100, 2 MiB was 20% slower. */
#define DEFAULT_CHUNK_SIZE (8 << 20)

static inline bool is_across_bus(const vkhist_facts *facts)
{
    return facts->kind == VKHIST_DEVICE_DISCRETE;
}

/* The pixels in a chunk: at most `chunk_size` bytes of them, and few enough for a desktop's watchdog. */
uint64_t vkhist_chunk_pixels(const vkhist_facts *facts, const struct problem *problem,
                             const struct geometry *geometry, uint64_t chunk_size);

/* Whether all of a correction is little enough for the watchdog. */
bool vkhist_corrects_in_time(const vkhist_facts *facts, const struct problem *problem,
                             const struct geometry *geometry);

/* Whether to let the device read the input where it lies. */
bool vkhist_reads_in_place(const vkhist_facts *facts, const struct problem *problem, const struct view *view);
