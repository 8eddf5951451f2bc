/* Holds each file to the first, so that only like is added to like. */
#include "commands/count/job.h"
#include "commands/count/mosaic.h"
#include "read/formats.h"
#include "read/marks.h"
#include "write/output.h"

#include <inttypes.h>
#include <string.h>

static const char *name_of(const struct request *request, uint32_t channel)
{
    const struct pick *pick = &request->picks[channel];
    const struct mosaic *mosaic = &request->viewer.options->mosaic;
    return mosaic->colours ? mosaic_colour_name(mosaic, channel)
           : pick->derived ? pick->derived->name
                           : request->source->names[pick->channel];
}

static bool begin(struct job *job, const struct request *request)
{
    const struct options *options = job->options;
    const struct source *source = request->source;
    struct histograms *result = &job->result;
    const uint64_t tiles = tile_count(options);
    job->first = (struct first_file){.name = source->input.name,
                                     .axes = calloc(request->channels, sizeof(vkhist_axis)),
                                     .images = options->batch ? source->images : 1,
                                     .is_table = source->reader == &table_reader,
                                     .packed_bits = source->meaning.packed_bits,
                                     .is_picture = source->is_picture,
                                     .zero_is_white = source->meaning.zero_is_white,
                                     .is_limited = source->meaning.is_limited};
    job->holds_integers = true;
    job->cell_pixels = source->window.width * source->window.height / tiles;
    result->options = options;
    result->strategy = request->strategy;
    result->own_axes = request->own_axes;
    if (!job->first.axes)
        return FAILED("out of memory");
    if (!histograms_begin(result, request->channels, (size_t)(job->first.images * tiles)))
        return false;
    for (uint32_t i = 0; i < request->channels; i++) {
        job->first.axes[i] = result->axes[i] = request->axes[i];
        result->types[i] = request->types[i];
        result->automatic = result->automatic || request->axes[i].flags & VKHIST_AUTO_RANGE;
        snprintf(result->names[i], MAX_NAME_SIZE, "%s", name_of(request, i));
    }
    return outputs_can_show(options, result);
}

/* A picture's one channel is its grey, whatever its format calls that. */
static bool check_meaning(const struct job *job, const struct request *request, uint32_t channel)
{
    const struct source *source = request->source;
    const struct first_file *first = &job->first;
    const char *own = name_of(request, channel);
    const char *firsts = job->result.names[channel];
    const bool is_light = job->options->flags & VKHIST_LINEAR;
    if (!source->is_picture || !first->is_picture)
        return true;
    if (strcmp(own, firsts) != 0 &&
        !(channel == 0 && (request->channels == 1 || source->meaning.colours == 1) &&
          (strcmp(own, "grey") == 0 || strcmp(firsts, "grey") == 0)))
        return FAILED("%s: has the channel %s where %s has %s, so they cannot be added", source->input.name,
                      own, first->name, firsts);
    if (source->meaning.zero_is_white != first->zero_is_white && !request->picks[channel].derived &&
        !is_light)
        return FAILED("%s: has %s at 0 where %s has %s; give --luma to add them", source->input.name,
                      first->zero_is_white ? "black" : "white", first->name,
                      first->zero_is_white ? "white" : "black");
    const struct derived_channel *derived = request->picks[channel].derived;
    const bool is_expanded = derived && derived->select != VKHIST_LUMA && !derived->is_chroma;
    if (source->meaning.is_limited != first->is_limited && !is_light && !is_expanded)
        return FAILED("%s: has a %s range where %s has a %s one, so their %s cannot be added",
                      source->input.name, first->is_limited ? "full" : "limited", first->name,
                      first->is_limited ? "limited" : "full", own);
    return source->meaning.packed_bits == first->packed_bits || is_light || job->options->ranges_given ||
           job->options->edges_given ||
           FAILED(
               "%s: has another number of bits in a sample than %s; give --range to add their stored values",
               source->input.name, first->name);
}

static bool same_axis(const vkhist_axis *a, const vkhist_axis *b)
{
    return a->bins == b->bins && a->flags == b->flags && a->lo == b->lo && a->hi == b->hi;
}

bool join(struct job *job, const struct request *request)
{
    const struct source *source = request->source;
    const struct first_file *first = &job->first;
    struct histograms *result = &job->result;
    if (!first->name && !begin(job, request))
        return false;
    if (request->channels != result->channels)
        return FAILED("%s: has %" PRIu32 " channels, so it cannot be added to %s, which has %" PRIu32,
                      source->input.name, request->channels, first->name, result->channels);
    if (job->options->batch && source->images != first->images)
        return FAILED("%s: has another number of images than %s, so --batch cannot add them",
                      source->input.name, first->name);
    for (uint32_t i = 0; i < request->channels; i++) {
        if (!check_meaning(job, request, i))
            return false;
        if (!same_axis(&request->axes[i], &first->axes[i]))
            return FAILED(
                "%s: its %s samples get other bins than those of %s; give --bins and --range to add them",
                source->input.name, types[source->type].name, first->name);
        result->has_floats = result->has_floats || type_is_float(request->types[i]);
        result->types[i] = request->types[i] == result->types[i] ? result->types[i] : VKHIST_F64;
        job->holds_integers =
            job->holds_integers && (!type_is_float(request->types[i]) || source->meaning.holds_integers);
    }
    result->may_be_missing = result->may_be_missing || may_be_missing(source);
    job->has_pipe = job->has_pipe || source->input.size == UNKNOWN_SIZE;
    return true;
}
