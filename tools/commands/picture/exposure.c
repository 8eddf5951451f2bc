/* vkhist exposure. */
#include "commands/commands.h"
#include "commands/picture/job.h"
#include "common/report.h"
#include "read/read.h"

#include <math.h>

static void print_exposure(const vkhist_exposure *exposure, enum format format)
{
    const double luminance = exp2f(exposure->metered);
    const double stops = log2f(exposure->scale);
    if (format == FORMAT_JSON) {
        printf("{\"metered_stops\": %.7g, \"luminance\": %.7g, \"exposure_stops\": %.7g, \"scale\": %.7g}\n",
               exposure->metered, luminance, stops, exposure->scale);
        return;
    }
    printf("metered   %+.2f stops, a luminance of %.4g\n", exposure->metered, luminance);
    printf("exposure  %+.2f stops: multiply the light by %.4g\n", stops, exposure->scale);
}

static bool add_weights(struct picture_job *job, struct source *weights)
{
    if (!weights_open(weights, job->options) || !shapes_match(weights, &job->picture))
        return false;
    job->desc.weights = weights_type(weights);
    job->arrays.weights = weights->buffer;
    job->arrays.weights_size = (size_t)weights->size;
    return true;
}

static float limit_at(double stops)
{
    return (float)stops != 0 ? (float)stops : VKHIST_ZERO_STOPS;
}

static bool run_exposure(struct picture_job *job)
{
    const struct options *options = job->options;
    vkhist_desc *desc = &job->desc;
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
                        .compensation = (float)options->compensation);
    struct source weights = {0};
    vkhist_exposure exposure = {0};
    const bool metered =
        describe_colours(options, &job->picture, desc) && (!options->weights || add_weights(job, &weights)) &&
        picture_ok(&job->picture, vkhist_meter(job->context, desc, &job->arrays, metering, &exposure)) &&
        (exposure.frames != 0 || FAILED("%s: has nothing to meter: each pixel is black, NaN, skipped or of "
                                        "no weight; --clamp meters black",
                                        job->picture.input.name));
    source_close(&weights);
    if (metered)
        print_exposure(&exposure, options->format);
    return metered;
}

enum exit_code command_exposure(const struct options *options)
{
    return run_picture_job(options, run_exposure);
}
