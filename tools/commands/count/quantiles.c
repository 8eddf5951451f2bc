#include "commands/count/quantiles.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>

/* An interval is split in so many parts: 16 bits take one pass, 32 two and 64 four. Fewer keep a pass over
 * many tiles and images within MAX_HEIGHTS. */
#define MAX_PARTS 65536
#define MIN_PARTS 16
#define MAX_HEIGHTS (1 << 22)

/* The interval of a histogram that has no samples. */
static const struct interval none = {UINT64_MAX, UINT64_MAX};

/* The bits of a float's infinity, which is also how many finite magnitudes it has. */
static uint64_t magnitudes_of(vkhist_type type)
{
    return type == VKHIST_F16 ? 0x7c00 : type == VKHIST_F32 ? 0x7f800000 : UINT64_C(0x7ff) << 52;
}

/* The two zeros of a float are one value. */
static uint64_t value_count(vkhist_type type)
{
    return type_is_float(type) ? 2 * magnitudes_of(type) - 1 : UINT64_C(1) << types[type].bits;
}

/* The one after a float's last is infinity. */
static double value_numbered(vkhist_type type, uint64_t number)
{
    if (!type_is_float(type))
        return lowest_integer(type) + (double)number;
    const uint64_t zero = magnitudes_of(type) - 1;
    const uint64_t bits = number < zero ? zero - number : number - zero;
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    const double magnitude = type == VKHIST_F16   ? from_half((uint16_t)bits)
                             : type == VKHIST_F32 ? narrow.value
                                                  : wide.value;
    return number < zero ? -magnitude : magnitude;
}

/* Where the result itself has a bin for each value of the type, it has the quantiles too. */
bool quantiles_refine_channel(const struct quantiles *quantiles, uint32_t channel)
{
    const struct histograms *result = quantiles->result;
    const vkhist_axis *axis = &result->axes[channel];
    const vkhist_type type = result->types[channel];
    return type_is_float(type) || is_joint(result) || result->automatic || axis->edges ||
           axis->flags & VKHIST_LOG || axis->bins != value_count(type) || axis->lo != lowest_integer(type) ||
           axis->hi != axis->lo + axis->bins;
}

static size_t histogram_count(const struct quantiles *quantiles)
{
    return quantiles->result->cells * quantiles->result->channels;
}

static void free_pass(struct quantiles *quantiles)
{
    free(quantiles->heights);
    free(quantiles->starts);
    free(quantiles->edges);
    free(quantiles->counts);
    free(quantiles->sums);
}

/* A histogram has up to `intervals` that differ. */
static bool begin_pass(struct quantiles *quantiles, size_t intervals)
{
    const double share = (double)MAX_HEIGHTS / (double)histogram_count(quantiles) / (double)intervals;
    quantiles->parts = (uint32_t)fmax(fmin(fmin(share, (double)quantiles->most_parts), MAX_PARTS), MIN_PARTS);
    const size_t bins = intervals * (quantiles->parts + 1) + 1;
    quantiles->most_bins = (uint32_t)bins;
    free_pass(quantiles);
    quantiles->heights = calloc(histogram_count(quantiles), bins * sizeof *quantiles->heights);
    quantiles->starts = calloc(bins + 1, sizeof *quantiles->starts);
    quantiles->edges = calloc(bins + 1, sizeof *quantiles->edges);
    quantiles->counts = calloc(bins, sizeof *quantiles->counts);
    quantiles->sums = calloc(bins, sizeof *quantiles->sums);
    return (quantiles->heights && quantiles->starts && quantiles->edges && quantiles->counts &&
            quantiles->sums) ||
           FAILED("--quantiles: out of memory");
}

static int compare_ranks(const void *first, const void *second)
{
    const double difference =
        ((const struct rank *)first)->fraction - ((const struct rank *)second)->fraction;
    return (difference > 0) - (difference < 0);
}

bool quantiles_begin(struct quantiles *quantiles, struct histograms *result, uint64_t most_parts)
{
    const struct numbers *fractions = &result->options->quantiles;
    *quantiles =
        (struct quantiles){.result = result, .fractions = fractions->count, .most_parts = most_parts};
    if (fractions->count == 0)
        return true;
    quantiles->ranks = calloc(fractions->count, sizeof *quantiles->ranks);
    quantiles->intervals =
        calloc(histogram_count(quantiles), fractions->count * sizeof *quantiles->intervals);
    free(result->quantiles);
    result->quantiles = calloc(histogram_count(quantiles), fractions->count * sizeof *result->quantiles);
    if (!quantiles->ranks || !quantiles->intervals || !result->quantiles)
        return FAILED("--quantiles: out of memory");
    for (size_t i = 0; i < fractions->count; i++)
        quantiles->ranks[i] = (struct rank){fractions->values[i], i};
    qsort(quantiles->ranks, fractions->count, sizeof *quantiles->ranks, compare_ranks);
    for (size_t i = 0; i < histogram_count(quantiles) * fractions->count; i++) {
        const uint32_t channel = (uint32_t)(i / fractions->count % result->channels);
        const bool refines = quantiles_refine_channel(quantiles, channel);
        quantiles->intervals[i].last = refines ? value_count(result->types[channel]) - 1 : 0;
        quantiles->is_refining = quantiles->is_refining || refines;
    }
    return !quantiles->is_refining || begin_pass(quantiles, 1);
}

void quantiles_free(struct quantiles *quantiles)
{
    free_pass(quantiles);
    free(quantiles->ranks);
    free(quantiles->intervals);
}

bool quantiles_need_more_passes(const struct quantiles *quantiles)
{
    bool needs_more = false;
    for (size_t i = 0; quantiles->is_refining && i < histogram_count(quantiles) * quantiles->fractions; i++)
        needs_more =
            needs_more || quantiles->intervals[i].last - quantiles->intervals[i].first >= quantiles->parts;
    return needs_more;
}

/* Sets the starts of one histogram's bins, and the end of the last. They cover all the finite values: the
 * parts of each interval, and the gaps. Returns how many there are; 0 if the quantiles are known. */
static uint32_t find_bins(const struct quantiles *quantiles, size_t histogram)
{
    const struct interval *intervals = quantiles->intervals + histogram * quantiles->fractions;
    const uint64_t end = value_count(quantiles->result->types[histogram % quantiles->result->channels]);
    uint64_t *starts = quantiles->starts;
    uint32_t bins = 0;
    bool is_open = false;
    starts[0] = 0;
    for (size_t i = 0; i < quantiles->fractions; i++) {
        const struct interval interval = intervals[i];
        if (interval.first == interval.last || interval.first < starts[bins])
            continue;
        is_open = true;
        if (interval.first > starts[bins])
            starts[++bins] = interval.first;
        const uint64_t width = (interval.last - interval.first) / quantiles->parts + 1;
        for (; starts[bins] <= interval.last; bins++)
            starts[bins + 1] =
                interval.last - starts[bins] < width ? interval.last + 1 : starts[bins] + width;
    }
    if (starts[bins] < end)
        starts[++bins] = end;
    return is_open ? bins : 0;
}

vkhist_status quantiles_add(const struct quantiles *quantiles, size_t cell, uint32_t channel,
                            vkhist_context *context, vkhist_desc desc, vkhist_arrays arrays)
{
    const size_t histogram = cell * quantiles->result->channels + channel;
    desc.bins = find_bins(quantiles, histogram);
    if (desc.bins == 0)
        return (vkhist_status){VKHIST_OK, ""};
    for (uint32_t i = 0; i <= desc.bins; i++)
        quantiles->edges[i] = value_numbered(quantiles->result->types[channel], quantiles->starts[i]);
    desc.edges = quantiles->edges;
    arrays.counts = quantiles->counts;
    arrays.counts_size = desc.bins * sizeof *arrays.counts;
    arrays.sums = quantiles->sums;
    arrays.sums_size = desc.bins * sizeof *arrays.sums;
    const vkhist_status status = vkhist_count(context, &desc, &arrays);
    double *heights = quantiles->heights + histogram * quantiles->most_bins;
    for (uint32_t bin = 0; bin < desc.bins; bin++)
        heights[bin] += desc.weights ? arrays.sums[bin].sumw : (double)arrays.counts[bin];
    return status;
}

/* Sums of float weights can differ in their last bits from pass to pass, so an interval that falls short of
 * its fraction ends in its last bin that has something. */
static bool narrow(struct quantiles *quantiles, size_t histogram)
{
    const uint32_t bins = find_bins(quantiles, histogram);
    const double *heights = quantiles->heights + histogram * quantiles->most_bins;
    const uint64_t *starts = quantiles->starts;
    double total = 0;
    for (uint32_t bin = 0; bin < bins; bin++)
        total += heights[bin];
    if (!isfinite(total))
        return FAILED("--quantiles: the weights must be finite");
    uint32_t bin = 0;
    double before = 0;
    for (size_t i = 0; i < quantiles->fractions; i++) {
        struct interval *interval = &quantiles->intervals[histogram * quantiles->fractions + i];
        const struct interval old = *interval;
        if (old.first == old.last)
            continue;
        while (starts[bin] < old.first)
            before += heights[bin++];
        *interval = none;
        double reached = before;
        for (uint32_t next = bin; next < bins && starts[next] <= old.last; next++) {
            if (heights[next] == 0)
                continue;
            bin = next;
            before = reached;
            *interval = (struct interval){starts[bin], starts[bin + 1] - 1};
            reached += heights[bin];
            if (reached >= quantiles->ranks[i].fraction * total)
                break;
        }
        quantiles->is_refining = quantiles->is_refining || interval->first != interval->last;
    }
    return true;
}

bool quantiles_end_pass(struct quantiles *quantiles)
{
    const size_t histograms = quantiles->is_refining ? histogram_count(quantiles) : 0;
    bool narrowed = true;
    quantiles->is_refining = false;
    for (size_t histogram = 0; narrowed && histogram < histograms; histogram++)
        narrowed = narrow(quantiles, histogram);
    return narrowed && (!quantiles->is_refining || begin_pass(quantiles, quantiles->fractions));
}

bool quantiles_finish(const struct quantiles *quantiles)
{
    const struct histograms *result = quantiles->result;
    for (size_t histogram = 0; quantiles->fractions != 0 && histogram < histogram_count(quantiles);
         histogram++) {
        const uint32_t channel = (uint32_t)(histogram % result->channels);
        double *values = result->quantiles + histogram * quantiles->fractions;
        for (size_t i = 0; i < quantiles->fractions; i++) {
            const uint64_t number = quantiles->intervals[histogram * quantiles->fractions + i].first;
            values[quantiles->ranks[i].index] =
                number == none.first ? NAN : value_numbered(result->types[channel], number);
        }
        if (quantiles_refine_channel(quantiles, channel))
            continue;
        const struct histogram own = histogram_at(result, histogram);
        const vkhist_status status =
            vkhist_quantiles(VKHIST_HISTOGRAM(.type = result->types[channel], .axis = result->axes[channel],
                                              .counts = own.counts, .sums = own.sums),
                             result->options->quantiles.values, values, quantiles->fractions);
        if (status.code != VKHIST_OK)
            return FAILED("--quantiles: %s: the weights must be finite and not negative",
                          result->names[channel]);
    }
    return true;
}
