/* Bins by the definition, one value at a time. Uses nothing of axis/line.c, so that each checks the other. */
#include "cpu/reference.h"

#include "base/results.h"
#include "base/status.h"
#include "base/wide.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The estimate is a few roundings of 2^-53 away from a position under 2^24, so its error is far under this.
 */
#define NEAR_EDGE 1e-6

/* Whole bounds up to this keep (x - lo) * bins inside 64 bits. */
#define SMALL_BOUND 0x1p38

struct binner {
    struct axis axis;
    bool small_whole_bounds;
    double shrink; /* 0.5 where hi - lo would overflow */
    uint32_t scale;
};

static struct binner make_binner(struct axis axis)
{
    uint32_t scale = vkhist_wide_scale(axis.lo, axis.hi);
    return (struct binner){
        .axis = axis,
        .small_whole_bounds = scale == 0 && fabs(axis.lo) <= SMALL_BOUND && fabs(axis.hi) <= SMALL_BOUND,
        .shrink = isfinite(axis.hi - axis.lo) ? 1 : 0.5,
        .scale = scale,
    };
}

/* Whether (x - lo) * bins >= edge * (hi - lo). */
static bool reaches_edge(const struct binner *binner, uint32_t x, uint32_t edge)
{
    struct wide left;
    struct wide right;
    vkhist_wide_difference(&left, x, binner->axis.lo, binner->scale);
    vkhist_wide_multiply(&left, binner->axis.bins);
    vkhist_wide_difference(&right, binner->axis.hi, binner->axis.lo, binner->scale);
    vkhist_wide_multiply(&right, edge);
    return vkhist_wide_compare(&left, &right) >= 0;
}

static uint32_t bin_of(const struct binner *binner, uint32_t x)
{
    const struct axis *axis = &binner->axis;
    if (binner->small_whole_bounds)
        return (uint32_t)((x - (int64_t)axis->lo) * axis->bins / (int64_t)(axis->hi - axis->lo));
    double lo = axis->lo * binner->shrink;
    double position = (x * binner->shrink - lo) / (axis->hi * binner->shrink - lo) * axis->bins;
    uint32_t edge = (uint32_t)lround(position);
    if (fabs(position - edge) > NEAR_EDGE)
        return (uint32_t)position;
    return reaches_edge(binner, x, edge) ? edge : edge - 1;
}

static void add_value(const struct binner *binner, const vkhist_arrays *arrays, uint32_t channel, uint32_t x,
                      uint64_t times)
{
    if (x < binner->axis.lo)
        arrays->outside[channel].below += times;
    else if (x >= binner->axis.hi)
        arrays->outside[channel].above += times;
    else
        arrays->counts[(size_t)channel * binner->axis.bins + bin_of(binner, x)] += times;
}

static uint32_t read_sample(const unsigned char *at, uint32_t size)
{
    if (size == 1)
        return *at;
    if (size == 2) {
        uint16_t value = 0;
        memcpy(&value, at, sizeof value);
        return value;
    }
    uint32_t value = 0;
    memcpy(&value, at, sizeof value);
    return value;
}

vkhist_status vkhist_cpu_count(const struct problem *problem, const vkhist_arrays *arrays)
{
    const struct binner binner = make_binner(problem->axis);
    const struct shape shape = problem->shape;
    const uint32_t channels = problem->channels;
    const uint32_t size = problem->sample_size;

    /* Narrow samples are tallied by value first, so that each value is binned once. */
    const size_t values = size < 4 ? (size_t)largest_sample(problem) + 1 : 0;
    uint64_t *tallies = NULL;
    if (values != 0) {
        tallies = calloc(values * channels, sizeof *tallies);
        if (!tallies)
            return NO_HOST_MEMORY("the CPU's tallies");
    }

    begin_results(arrays, channels, problem->axis.bins);
    for (uint64_t y = 0; y < shape.height && shape.width != 0; y++) {
        const unsigned char *at = (const unsigned char *)arrays->samples + y * shape.pitch;
        for (uint64_t x = 0; x < shape.width; x++) {
            for (uint32_t channel = 0; channel < channels; channel++, at += size) {
                if (tallies)
                    tallies[channel * values + read_sample(at, size)]++;
                else
                    add_value(&binner, arrays, channel, read_sample(at, size), 1);
            }
        }
    }
    for (size_t i = 0; i < values * channels; i++) {
        if (tallies[i] != 0)
            add_value(&binner, arrays, (uint32_t)(i / values), (uint32_t)(i % values), tallies[i]);
    }
    free(tallies);
    return SUCCESS;
}
