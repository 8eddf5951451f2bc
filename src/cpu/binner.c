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

/* In f32, the bounds of a key's estimate are rounded seven times by 2^-24 at most. With MAX_UNEVENNESS, so
 * many bins leave it in doubt between two. */
#define FLOAT_ERROR 0x1p-21F
#define MAX_FLOAT_BINS (1 << 18)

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
static bool build_index(struct key_binner *binner, double first, double last)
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

/* In bins: what rounding lo to f32 takes from each position. */
static double float_shortfall(const struct key_binner *binner)
{
    return ((float)binner->lo - binner->lo) * binner->slope;
}

bool vkhist_key_binner_create(const vkhist_axis *axis, struct type type, struct key_binner *binner)
{
    const uint32_t bins = axis->bins;
    *binner = (struct key_binner){.bins = bins, .lo = axis->lo};
    if (!is_float(type) && is_even(axis)) {
        binner->fixed = vkhist_fixed_scale(axis, type, bins);
        binner->lowest = vkhist_value_of(type, 0);
        const struct fixed_scale_params *line = &binner->fixed.scale;
        binner->takes_words = type.size == sizeof(uint32_t) && line->slope.whole == 1 &&
                              (line->slope.high | line->slope.low) == 0;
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
    binner->unevenness = vkhist_axis_unevenness(axis);
    if (isinf(binner->unevenness) || !isnormal(binner->slope))
        return build_index(binner, first, last);
    binner->takes_floats = is_float(type) && !is_double(type) && bins <= MAX_FLOAT_BINS &&
                           fmax(-axis->lo, axis->hi) < FLT_MAX / 2 && binner->slope > FLT_MIN &&
                           binner->slope < FLT_MAX && fabs(float_shortfall(binner)) <= 0.25;
    return true;
}

void vkhist_key_binner_destroy(struct key_binner *binner)
{
    vkhist_heap_free(binner->edges);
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

/* By vectors. */
void vkhist_find_word_keys(const struct key_binner *binner, const unsigned char *restrict words, size_t count,
                           uint32_t *restrict keys)
{
    const struct ends_params ends = binner->fixed.ends;
    const uint32_t sign = binner->lowest < 0 ? 1U << 31 : 0;
    const uint32_t span = binner->fixed.scale.span;
    const uint32_t below = key_of(ends.below, binner->bins);
    const uint32_t above = key_of(ends.above, binner->bins);
    const uint32_t first = key_of(binner->fixed.scale.offset.whole, binner->bins);
    EACH_PADDED_OF (count, words, sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, words + i * sizeof word, sizeof word);
        const uint32_t ordinal = word ^ sign;
        const uint32_t d = ordinal - ends.first;
        const uint32_t past = ordinal > ends.last ? above : ends.last_bin + 1;
        const uint32_t outside = ordinal < ends.first ? below : past;
        keys[i] = d <= span ? d + first : outside;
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

/* By vectors. The edges are read only in a lane that had a sample all but on one, or NaN. */
static ALWAYS_INLINE void estimate_floats(bool is_uneven, const struct key_binner *binner,
                                          const unsigned char *restrict floats, size_t count,
                                          uint32_t *restrict keys)
{
    const float lo = (float)binner->lo;
    const float slope = (float)binner->slope;
    const float bias = (float)(1 + float_shortfall(binner));
    const float bottom = binner->edges[0] == -INFINITY ? 1.5F : 0.5F;
    const float top = (float)binner->bins + 2 - bottom;
    const float margin = is_uneven ? (float)binner->unevenness : 0;
    const double *edges = binner->edges;
    const uint32_t for_nan = binner->bins + COUNTER_NAN;
    int32_t doubts[VECTOR_PIXELS] = {0};
    EACH_PADDED_OF (count, floats, sizeof(float)) {
        const float unbounded = (float_at(floats, i) - lo) * slope + bias;
        const float capped = unbounded < top ? unbounded : top;
        const float key = capped > bottom ? capped : bottom;
        const int32_t least = (int32_t)(key * (1 - FLOAT_ERROR) - margin);
        const int32_t most =
            (int32_t)(is_uneven ? key * (1 + FLOAT_ERROR) + margin : key * (1 + FLOAT_ERROR));
        doubts[lane] |= (least ^ most) | (isnan(unbounded) ? -1 : 0);
        keys[i] = (uint32_t)least;
    }
    for (size_t lane = 0; lane < VECTOR_PIXELS; lane++) {
        for (size_t i = lane; doubts[lane] != 0 && i < count; i += VECTOR_PIXELS) {
            const double value = float_at(floats, i);
            keys[i] = isnan(value) ? for_nan : keys[i] + (value >= edges[keys[i]]);
        }
    }
}

/* A margin costs a tenth of the time, so even bins go without. */
void vkhist_find_float_keys(const struct key_binner *binner, const unsigned char *restrict floats,
                            size_t count, uint32_t *restrict keys)
{
    if (binner->unevenness != 0)
        estimate_floats(true, binner, floats, count, keys);
    else
        estimate_floats(false, binner, floats, count, keys);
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
