/* vkhist exposure. */
#include "commands/colour/view.h"
#include "commands/commands.h"
#include "commands/picture/job.h"
#include "common/report.h"
#include "read/per_pixel.h"

#include <inttypes.h>
#include <math.h>

static void print_exposure(const vkhist_exposure *exposure, const struct subject *subject, enum format format)
{
    const double luminance = exp2f(exposure->metered);
    const double stops = log2f(exposure->scale);
    const double ev100 = exposure->metered + VKHIST_EV100_OFFSET;
    const bool has_nodata = may_be_missing(&subject->picture.source);
    if (format == FORMAT_JSON) {
        printf("{\"metered_stops\": %.7g, \"luminance\": %.7g, \"exposure_stops\": %.7g, \"scale\": %.7g, "
               "\"ev100\": %.7g",
               exposure->metered, luminance, stops, exposure->scale, ev100);
        if (has_nodata)
            printf(", \"nodata\": %" PRIu64, subject->missing);
        puts("}");
        return;
    }
    printf("metered   %+.2f stops, a luminance of %.4g\n", exposure->metered, luminance);
    printf("exposure  %+.2f stops: multiply the light by %.4g\n", stops, exposure->scale);
    printf("EV100     %+.2f, if that luminance is in cd/m2\n", ev100);
    if (has_nodata)
        printf("nodata    %" PRIu64 " pixels are missing, and left out\n", subject->missing);
}

/* Puts the picture's light in the place of its samples. */
static bool show_light(struct picture_job *job, struct viewer *viewer)
{
    struct subject *in = &job->in;
    struct view view;
    if (!viewer_open(viewer, job->options, &in->picture.source, true) ||
        !view_describe(viewer, &(struct pick){.derived = derived_channel_of(VKHIST_LUMA)}, 1, &view))
        return false;
    view.desc.width = in->desc.width;
    view.desc.height = in->desc.height;
    view.desc.flags |= in->desc.flags;
    in->desc = view.desc;
    return view_fill(viewer, &view, &in->arrays);
}

static bool add_weights(struct picture_job *job, struct per_pixel *weights)
{
    struct subject *in = &job->in;
    if (!weights_open(weights, job->options, &in->picture.source))
        return false;
    in->desc.weights = weights_type(weights);
    in->arrays.weights = weights->values;
    in->arrays.weights_size = piece_pixels(&in->picture.source.piece) * vkhist_type_size(weights->type);
    return true;
}

static float limit_at(double stops)
{
    return (float)stops != 0 ? (float)stops : VKHIST_ZERO_STOPS;
}

static bool meter(struct picture_job *job)
{
    const struct options *options = job->options;
    vkhist_desc *desc = &job->in.desc;
    desc->operation = VKHIST_EXPOSURE;
    desc->bins = options->bins[0];
    desc->flags |= options->flags & VKHIST_CLAMP;
    if (options->ranges_given) {
        desc->flags |= VKHIST_STOPS;
        desc->lo = options->ranges[0].lo;
        desc->hi = options->ranges[0].hi;
    }
    const bool is_limited = options->limits.lo != options->limits.hi;
    const vkhist_metering *metering =
        VKHIST_METERING(.low = (float)(options->percentiles.lo / 100),
                        .high = (float)(options->percentiles.hi / 100),
                        .darkest = is_limited ? limit_at(options->limits.lo) : 0,
                        .brightest = is_limited ? limit_at(options->limits.hi) : 0,
                        .compensation = (float)options->compensation, .pattern = options->metering);
    vkhist_exposure exposure = {0};
    if (!picture_ok(&job->in, vkhist_meter(job->context, desc, &job->in.arrays, metering, &exposure)))
        return false;
    if (exposure.frames == 0)
        return FAILED("%s: has nothing to meter: each pixel is black, NaN, skipped or of no weight; --clamp "
                      "meters black",
                      job->in.picture.source.input.name);
    print_exposure(&exposure, &job->in, options->format);
    return true;
}

static bool run_exposure(struct picture_job *job)
{
    struct viewer viewer;
    struct per_pixel weights = {0};
    const bool metered =
        show_light(job, &viewer) && (!job->options->weights || add_weights(job, &weights)) && meter(job);
    viewer_close(&viewer);
    free(weights.values);
    return metered;
}

enum exit_code command_exposure(const struct options *options)
{
    return run_picture_job(options, run_exposure);
}
