#include "support/values.h"

#include "support/support.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint64_t half_near(double value)
{
    const double size = fmin(fabs(value), 65536);
    const int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    return (uint64_t)((exponent + 14) * 1024 + ldexp(size, 10 - exponent)) | (value < 0 ? 0x8000U : 0);
}

uint64_t bits_near(vkhist_type type, double value)
{
    uint64_t bits = 0;
    if (type == VKHIST_F64) {
        memcpy(&bits, &value, sizeof value);
        return bits;
    }
    if (type == VKHIST_F32) {
        uint32_t narrow = 0;
        memcpy(&narrow, &(float){(float)value}, sizeof narrow);
        return narrow;
    }
    if (type == VKHIST_F16)
        return half_near(value);
    const double values = ldexp(1, 8 * (int)vkhist_type_size(type));
    const double lowest = type >= VKHIST_S8 ? -values / 2 : 0;
    return (uint64_t)(int64_t)fmin(fmax(round(value), lowest), lowest + values - 1);
}

void store_bits(vkhist_type type, void *to, uint64_t bits)
{
    const uint8_t one = (uint8_t)bits;
    const uint16_t two = (uint16_t)bits;
    const uint32_t four = (uint32_t)bits;
    const void *const by_size[] = {[1] = &one, [2] = &two, [4] = &four, [8] = &bits};
    memcpy(to, by_size[vkhist_type_size(type)], vkhist_type_size(type));
}

double random_value(struct random *random, vkhist_type type)
{
    static const int exponents[TYPES][2] = {{0, 8},  {0, 16},   {0, 32},     {0, 7},       {0, 15},
                                            {0, 31}, {-24, 16}, {-149, 128}, {-1074, 1023}};
    const int lowest = exponents[type][0];
    const int highest = exponents[type][1];
    const double sign = next_below(random, 3) ? 1 : -1;
    const double fraction = (double)(next_bits(random) >> 11) * 0x1p-53;
    switch (next_below(random, 10)) {
    case 0:
        return 0;
    case 1:
        return sign * next_below(random, 300);
    case 2:
        return sign * next_below(random, 300) / 10;
    case 3:
        return sign * ldexp(next_below(random, 50), lowest);
    case 4:
        return sign * ldexp(next_below(random, 2) ? 1 : 2 * fraction, highest);
    case 5:
        return sign *
               (next_below(random, 3) ? ldexp(fraction, (int)next_below(random, 2000) - 1000) : DBL_MAX);
    case 6:
        return sign * ldexp(fraction, (int)next_below(random, 20));
    default:
        return sign * ldexp(fraction, lowest + (int)next_below(random, (uint64_t)(highest + 1 - lowest)));
    }
}

static vkhist_range random_bounds(struct random *random, vkhist_type type, uint32_t bins, bool positive)
{
    for (;;) {
        double a = random_value(random, type);
        double b = random_value(random, type);
        /* A range that is narrow beside its bounds; or bins of a round width, with samples on every edge. */
        if (next_below(random, 4) == 0)
            b = a + ldexp(a, -(int)next_below(random, type == VKHIST_F64 ? 53 : 26));
        else if (next_below(random, 4) == 0)
            b = a + ldexp(bins, (int)next_below(random, 8) - 4);
        if (next_below(random, 8) == 0) {
            const double width = ldexp(1, ilogb(a != 0 ? a : 1) - 24);
            a = width * ((double)next_below(random, 5) - 1);
            b = a + width * bins;
        }
        const vkhist_range range = {fmin(a, b), fmax(a, b)};
        if (range.lo < range.hi && isfinite(b) && (range.lo > 0 || !positive))
            return range;
    }
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Leaves even edges as they are, or moves some or all of them anywhere. */
static vkhist_axis with_custom_edges(struct random *random, vkhist_type type, vkhist_axis axis, double *edges)
{
    const uint32_t moved_percent = (uint32_t[]){0, 0, 10, 100}[next_below(random, 4)];
    for (uint32_t i = 0; i <= axis.bins; i++)
        edges[i] = next_below(random, 100) < moved_percent ? random_value(random, type) : edges[i];
    qsort(edges, axis.bins + 1, sizeof *edges, by_value);
    edges[0] = next_below(random, 6) && edges[0] < edges[axis.bins] ? edges[0] : -INFINITY;
    edges[axis.bins] = next_below(random, 6) ? edges[axis.bins] : INFINITY;
    uint32_t bins = 0;
    for (uint32_t i = 1; i <= axis.bins; i++) {
        if (edges[i] > edges[bins])
            edges[++bins] = edges[i];
    }
    return (vkhist_axis){.bins = bins, .flags = axis.flags & ~VKHIST_LOG, .edges = edges};
}

vkhist_axis random_axis(struct random *random, vkhist_type type, uint32_t bins, double *edges)
{
    const bool logarithmic = next_below(random, 4) == 0;
    const vkhist_range range = random_bounds(random, type, bins, logarithmic);
    const uint32_t closed = next_below(random, 2) ? VKHIST_CLOSED : 0;
    const uint32_t clamped = next_below(random, 4) ? 0 : VKHIST_CLAMP;
    const vkhist_axis axis = {bins, (logarithmic ? VKHIST_LOG : 0) | closed | clamped, range.lo, range.hi,
                              NULL};
    expect_ok(vkhist_get_edges(&axis, edges, sizeof *edges * (bins + 1)));
    return next_below(random, 3) ? axis : with_custom_edges(random, type, axis, edges);
}

uint64_t random_sample(struct random *random, vkhist_type type, const double *edges, uint32_t bins)
{
    static const double oddities[] = {0, -0.0, INFINITY, -INFINITY, DBL_MAX, -DBL_MAX};
    const uint32_t kind = next_below(random, 20);
    if (kind == 0)
        return next_bits(random);
    const uint32_t bin = next_below(random, bins);
    const double part = (next_below(random, 1000) + 1) / 1001.0;
    double value = edges[next_below(random, 8) ? bin + next_below(random, 2) : bins * next_below(random, 2)];
    if (kind == 1)
        value = oddities[next_below(random, COUNT_OF(oddities))];
    else if (kind < 8 && isfinite(edges[bin]))
        value = edges[bin] * (1 - part) + edges[bin + 1] * part;
    return bits_near(type, value) + next_below(random, 5) - 2;
}
