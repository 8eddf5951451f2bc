#include "commands/picture/window.h"

#include "common/report.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A window is narrowed if that gives its samples at least so many times the codes. */
#define LEAST_NARROWING 16
#define MOST_NARROWINGS 8

bool find_extremes(vkhist_context *context, const struct subject *subject, vkhist_range *extremes)
{
    vkhist_desc desc = subject_colours(subject);
    vkhist_arrays arrays = subject->arrays;
    vkhist_stats stats[3] = {{0}};
    arrays.stats = stats;
    arrays.stats_size = sizeof stats;
    if (!picture_ok(subject, vkhist_find_extremes(context, &desc, &arrays)))
        return false;
    *extremes = (vkhist_range){INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(stats); i++) {
        if (stats[i].count != 0)
            *extremes = (vkhist_range){fmin(extremes->lo, stats[i].min), fmax(extremes->hi, stats[i].max)};
    }
    *extremes = extremes->lo <= extremes->hi ? *extremes : (vkhist_range){0, 0};
    return true;
}

/* A range within that of `desc` that holds the percentiles of every colour. */
static bool find_bulk(const struct picture_job *job, const vkhist_desc *desc, vkhist_range kept,
                      uint64_t *counts, vkhist_range *bulk)
{
    vkhist_arrays arrays = job->in.arrays;
    arrays.counts = counts;
    arrays.counts_size = sizeof(uint64_t[3][WINDOW_CODES]);
    bool found = picture_ok(&job->in, vkhist_count(job->context, desc, &arrays));
    const double bin_width = (desc->hi - desc->lo) / WINDOW_CODES;
    *bulk = (vkhist_range){desc->hi, desc->lo};
    for (size_t i = 0; found && i < desc->selected; i++) {
        double ends[2] = {0};
        found = picture_ok(
            &job->in, vkhist_quantiles(VKHIST_HISTOGRAM(.type = VKHIST_F32,
                                                        .axis = {WINDOW_CODES, 0, desc->lo, desc->hi, NULL},
                                                        .counts = counts + i * WINDOW_CODES),
                                       (double[]){kept.lo / 100, kept.hi / 100}, ends, 2));
        *bulk = (vkhist_range){fmin(bulk->lo, fmax(ends[0] - bin_width, desc->lo)),
                               fmax(bulk->hi, fmin(ends[1] + bin_width, desc->hi))};
    }
    return found;
}

/* One hot pixel among floats would leave all the others a few codes. What is outside the window counts at its
 * ends, so a narrower one has the same percentiles. */
static bool leave_out_outliers(struct picture_job *job, vkhist_range kept)
{
    vkhist_desc *own = &job->in.desc;
    uint64_t *counts = malloc(sizeof(uint64_t[3][WINDOW_CODES]));
    bool good = counts || FAILED("out of memory");
    for (int i = 0; good && i < MOST_NARROWINGS; i++) {
        vkhist_desc desc = subject_colours(&job->in);
        vkhist_range bulk;
        desc.bins = WINDOW_CODES;
        desc.flags |= VKHIST_CLAMP;
        good = find_bulk(job, &desc, kept, counts, &bulk);
        if (!good || !((float)bulk.lo < (float)bulk.hi) ||
            (bulk.hi - bulk.lo) * LEAST_NARROWING > own->hi - own->lo)
            break;
        own->lo = bulk.lo;
        own->hi = bulk.hi;
    }
    free(counts);
    return good;
}

bool open_window(struct picture_job *job, vkhist_range kept)
{
    const struct options *options = job->options;
    const vkhist_operation operation = options->command->operation;
    struct subject *in = &job->in;
    const vkhist_type type = in->desc.type;
    vkhist_range range = options->ranges[0];
    if (types[type].codes != 0 && !options->ranges_given)
        return true;
    if (type != VKHIST_S16 && type != VKHIST_F16 && type != VKHIST_F32 && !subject_use_floats(in))
        return false;
    const bool is_automatic = range.lo == range.hi;
    if (is_automatic && !find_extremes(job->context, in, &range))
        return false;
    /* The library makes a picture of one value grey. For a threshold it goes to the window's start, and is
     * black. */
    job->is_flat = range.lo == range.hi;
    if (job->is_flat && operation != VKHIST_THRESHOLD)
        return true;
    in->desc.lo = range.lo;
    in->desc.hi = job->is_flat ? range.lo + fmax(fabs(range.lo), 1) / 1024 : range.hi;
    if (!(fmax(-in->desc.lo, in->desc.hi) <= FLT_MAX && (float)in->desc.lo < (float)in->desc.hi))
        return FAILED("--range: a correction works in f32, which has no range from %.17g to %.17g",
                      in->desc.lo, in->desc.hi);
    return !is_automatic || type == VKHIST_S16 || operation == VKHIST_CLAHE ||
           operation == VKHIST_THRESHOLD || leave_out_outliers(job, kept);
}

void store_floats(const struct subject *subject)
{
    const struct source *source = &subject->picture.source;
    const bool is_whole = !type_is_float(source->type);
    const double lowest = is_whole ? lowest_integer(source->type) : 0;
    const double span = source_highest(source) - lowest;
    for (size_t pixel = 0; pixel < piece_pixels(&source->piece); pixel++) {
        if (!is_in_region(subject, pixel))
            continue;
        for (size_t i = pixel * source->channels, end = i + source->meaning.colours; i < end; i++)
            set_sample(source->type, source->piece.samples, i,
                       is_whole ? lowest + round(subject->floats[i] * span) : subject->floats[i]);
    }
}
