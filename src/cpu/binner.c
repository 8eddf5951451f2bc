#include "cpu/binner.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "binning/edges.h"
#include "binning/fixed_scale.h"
#include "cpu/blocks.h"

#include <float.h>
#include <math.h>

/* In the search index. With these, logarithmic bins take one comparison. */
#define SPANS_A_BIN 2
#define MIN_SPANS 1024

/* Four roundings of 2^-24 each then move a position by a quarter of a bin at most. */
#define MAX_FLOAT_POSITION (1 << 19)

/* Both zeros get the same. */
static uint64_t ordinal_of(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &(double){value + 0.0}, sizeof bits);
    return bits ^ ((0 - (bits >> 63)) | UINT64_C(1) << 63);
}

static uint32_t span_of(const struct key_binner *binner, double value)
{
    const uint64_t ordinal = ordinal_of(value);
    const uint64_t span = min_u64((ordinal - binner->first) >> binner->shift, binner->spans - 2) + 1;
    return ordinal < binner->first ? 0 : (uint32_t)span;
}

/* It covers the inner edges, since an outer one of 0 or infinity lies far from them in ordinals. */
static bool add_index(struct key_binner *binner, double first, double last)
{
    binner->spans = max_u32(SPANS_A_BIN * binner->bins, MIN_SPANS);
    binner->first = ordinal_of(first);
    while ((ordinal_of(fmax(first, last)) - binner->first) >> binner->shift >= binner->spans - 2)
        binner->shift++;
    binner->index = vkhist_heap_zeroed(binner->spans, sizeof *binner->index);
    if (!binner->index)
        return false;
    binner->size += (uint64_t)binner->spans * sizeof *binner->index;
    for (const double *edge = binner->edges; !isnan(*edge); edge++)
        binner->index[span_of(binner, *edge)]++;
    for (uint32_t span = 0, before = 0; span < binner->spans; span++) {
        const uint32_t within = binner->index[span];
        binner->reach = max_u32(binner->reach, power_of_two_below(within));
        binner->index[span] = before;
        before += within;
    }
    return true;
}

/* What a float's position gets added: the half that rounds it, and what rounding took from lo. */
static double float_bias(const struct key_binner *binner)
{
    return 0.5 + ((float)binner->lo - binner->lo) * binner->slope;
}

static bool add_float_edges(struct key_binner *binner, const vkhist_axis *axis)
{
    if (fmax(-axis->lo, axis->hi) > FLT_MAX / 2 || binner->slope > FLT_MAX || binner->slope < FLT_MIN ||
        binner->bins + fabs(float_bias(binner)) > MAX_FLOAT_POSITION)
        return true;
    binner->float_edges = vkhist_heap_zeroed(binner->bins + 1, sizeof *binner->float_edges);
    binner->size += binner->bins * sizeof *binner->float_edges;
    for (uint32_t i = 0; binner->float_edges && i <= binner->bins; i++) {
        const float edge = (float)binner->edges[i];
        binner->float_edges[i] = edge < binner->edges[i] ? nextafterf(edge, INFINITY) : edge;
    }
    return binner->float_edges != NULL;
}

bool vkhist_key_binner_create(const vkhist_axis *axis, struct type type, struct key_binner *binner)
{
    const uint32_t bins = axis->bins;
    *binner = (struct key_binner){.bins = bins, .lo = axis->lo};
    if (!is_float(type) && is_even(axis)) {
        binner->fixed = vkhist_fixed_scale(axis, type, bins);
        binner->lowest = vkhist_value_of(type, 0);
        return true;
    }
    binner->size = (bins + (uint64_t)OUTSIDE_COUNTERS) * sizeof(double);
    double *edges = binner->edges = vkhist_heap_zeroed(bins + OUTSIDE_COUNTERS, sizeof *edges);
    if (!edges)
        return false;
    vkhist_axis_edges(axis, edges);
    const double first = edges[1];
    const double last = edges[bins - 1];
    edges[bins + 1] = edges[bins + 2] = NAN;
    if (axis->flags & VKHIST_CLOSED)
        edges[bins] = axis->hi == INFINITY ? NAN : nextafter(axis->hi, INFINITY);
    if (axis->flags & VKHIST_CLAMP) {
        edges[0] = -INFINITY;
        edges[bins] = NAN;
    }
    binner->slope = bins / (axis->hi - axis->lo);
    if (!is_even(axis) || !isnormal(binner->slope))
        return add_index(binner, first, last);
    return is_double(type) || add_float_edges(binner, axis);
}

void vkhist_key_binner_destroy(struct key_binner *binner)
{
    vkhist_heap_free(binner->edges);
    vkhist_heap_free(binner->float_edges);
    vkhist_heap_free(binner->index);
}

/* As shaders/bin/fixed_scale.glsl. */
static void scale(const struct key_binner *binner, const double *values, size_t count,
                  uint32_t *restrict keys)
{
    const struct ends_params ends = binner->fixed.ends;
    const struct fixed_scale_params line = binner->fixed.scale;
    const uint32_t below = key_of(ends.below, binner->bins);
    const uint32_t above = key_of(ends.above, binner->bins);
    const uint32_t whole = key_of(line.offset.whole, binner->bins);
    for (size_t i = 0; i < count; i++) {
        const uint32_t ordinal = (uint32_t)(int64_t)(values[i] - binner->lowest);
        const uint32_t d = ordinal - ends.first;
        const uint64_t low = (uint64_t)d * line.slope.low + line.offset.low;
        const uint64_t high = (uint64_t)d * line.slope.high + line.offset.high + (low >> 32);
        const uint32_t outside = ordinal < ends.first  ? below
                                 : ordinal > ends.last ? above
                                                       : ends.last_bin + 1;
        keys[i] = d <= line.span ? d * line.slope.whole + whole + (uint32_t)(high >> 32) : outside;
    }
}

/* The estimate is off by less than half a bin, so only the nearest edge is in doubt. */
static void estimate(const struct key_binner *binner, const double *values, size_t count,
                     uint32_t *restrict keys)
{
    const struct key_binner own = *binner;
    const double top = own.bins;
    for (size_t i = 0; i < count; i++) {
        double position = (values[i] - own.lo) * own.slope + 0.5;
        position = position < top ? position : top;
        const uint32_t nearest = (uint32_t)(position > 0.5 ? position : 0.5);
        keys[i] = isnan(values[i]) ? own.bins + COUNTER_NAN : nearest + (values[i] >= own.edges[nearest]);
    }
}

static inline float float_at(const unsigned char *floats, size_t index)
{
    float value = 0;
    memcpy(&value, floats + sizeof value * index, sizeof value);
    return value;
}

/* The same, with the estimates by vectors. */
void vkhist_find_float_keys(const struct key_binner *binner, const unsigned char *restrict floats,
                            size_t count, uint32_t *restrict keys)
{
    const float lo = (float)binner->lo;
    const float slope = (float)binner->slope;
    const float bias = (float)float_bias(binner);
    const float top = (float)binner->bins;
    const float bottom = 0.5F / top; /* GCC would branch round a constant */
    uint32_t nans[VECTOR_PIXELS] = {0};
    EACH_PADDED (count) {
        float position = (float_at(floats, i) - lo) * slope + bias;
        nans[lane] |= isnan(position) ? UINT32_MAX : 0;
        position = position < top ? position : top;
        keys[i] = (uint32_t)(int32_t)(position > bottom ? position : bottom);
    }
    const float *edges = binner->float_edges;
    for (size_t i = 0; i < count; i += 4) {
        keys[i] += float_at(floats, i) >= edges[keys[i]];
        keys[i + 1] += float_at(floats, i + 1) >= edges[keys[i + 1]];
        keys[i + 2] += float_at(floats, i + 2) >= edges[keys[i + 2]];
        keys[i + 3] += float_at(floats, i + 3) >= edges[keys[i + 3]];
    }
    if (memcmp(nans, (uint32_t[VECTOR_PIXELS]){0}, sizeof nans) == 0)
        return;
    EACH_PADDED (count)
        keys[i] += isnan(float_at(floats, i)) ? COUNTER_NAN : 0;
}

/* All the values take each step of the binary search together, so that none waits for its own last one. */
static void search(const struct key_binner *binner, const double *values, size_t count,
                   uint32_t *restrict keys)
{
    const uint32_t for_nan = binner->bins + COUNTER_NAN;
    for (size_t i = 0; i < count; i++)
        keys[i] = isnan(values[i]) ? for_nan : binner->index[span_of(binner, values[i])];
    for (uint32_t step = binner->reach; step != 0; step /= 2) {
        for (size_t i = 0; i < count; i++)
            keys[i] += step * (values[i] >= binner->edges[min_u32(keys[i] + step - 1, for_nan)]);
    }
}

void vkhist_find_keys(const struct key_binner *binner, const double *values, size_t count, uint32_t *keys)
{
    (!binner->edges ? scale : binner->index ? search : estimate)(binner, values, count, keys);
}
