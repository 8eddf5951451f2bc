/* Turns the flags into what is counted of one file, and in which bins. */
#include "commands/count/job.h"
#include "commands/count/mosaic.h"
#include "read/marks.h"
#include "read/read.h"
#include "read/text/unicode.h"

#include <inttypes.h>
#include <string.h>

/* One bin for each value would make 16 million of an RGB picture. */
#define DEFAULT_JOINT_BINS 32

/* In cd/m2. */
#define PQ_WHITE 10000
#define HLG_WHITE 1000

static bool find_pick(const struct source *source, const char *name, struct pick *pick)
{
    const unsigned long index =
        name[0] && !name[strspn(name, "0123456789")] ? strtoul(name, NULL, 10) : MAX_CHANNELS;
    for (pick->channel = 0; pick->channel < source->channels; pick->channel++) {
        if (pick->channel == index || same_name(source->names[pick->channel], name))
            return true;
    }
    const int derived = find_name(derived_names(), name);
    const bool is_known = derived >= 0 && (!is_primary(derived_channels[derived].select) || source->ycbcr);
    *pick = (struct pick){.derived = is_known ? &derived_channels[derived] : NULL};
    return pick->derived ||
           FAILED("%s: --select: there is no channel '%s' among its %" PRIu32 ", from '%s' to '%s'",
                  source->input.name, name, source->channels, source->names[0],
                  source->names[source->channels - 1]);
}

static bool pick_channels(const struct options *options, struct request *request)
{
    const struct source *source = request->source;
    const bool is_joint = options->flags & VKHIST_JOINT;
    for (uint32_t i = 0; i < request->channels; i++) {
        request->picks[i].channel = options->mosaic.colours ? 0 : i;
        if (source->ycbcr && source->channels == 3 && options->flags & VKHIST_LINEAR && !options->selected)
            request->picks[i].derived = derived_channel_of((uint8_t)(VKHIST_RED + i));
        if (options->selected && !find_pick(source, options->select[i], &request->picks[i]))
            return false;
    }
    if (is_joint && !options->selected && source->is_picture && source->channels > 3 &&
        source->meaning.alpha == source->channels - 1)
        request->channels--;
    if (is_joint && (request->channels < 2 || request->channels > VKHIST_MAX_CHANNELS))
        return FAILED("%s: --joint needs two to four channels; give %s", source->input.name,
                      request->channels < 2 ? "--channels, or --column for each" : "--select");
    request->is_together = is_joint || request->channels == 1 ||
                           (source->channels <= VKHIST_MAX_CHANNELS && !may_be_missing(source));
    return true;
}

/* Without --channels an array has one, which is in doubt where an axis is as short as a pixel. */
static bool check_axes_of_array(const struct options *options, const struct request *request)
{
    const struct array_layout *layout = &request->source->layout;
    if (layout->dimensions < 2 || request->source->as.channels)
        return true;
    bool needs_colours = options->flags & VKHIST_SKIP_TRANSPARENT;
    for (uint32_t i = 0; i < request->channels; i++)
        needs_colours = needs_colours || request->picks[i].derived;
    const bool needs_places = options->roi.width || options->tile_columns;
    const uint64_t last = layout->lengths[layout->dimensions - 1];
    const uint64_t first = layout->lengths[0];
    if (layout->dimensions == 2
            ? needs_colours && (last == 3 || last == 4)
            : last <= VKHIST_MAX_CHANNELS && (needs_places || (needs_colours && last > 1)))
        return FAILED(
            "%s: is ambiguous: the last axis of %s may be channels or a width; give --channels %" PRIu64 "%s",
            request->source->input.name, shape_text_of(layout).text, last,
            last > 1 ? " or --channels 1" : "");
    return !(needs_colours && layout->dimensions == 3 && (first == 3 || first == 4)) ||
           FAILED("%s: is ambiguous: the first axis of %s may be colours or images; save colours last, or "
                  "give --channels 1",
                  request->source->input.name, shape_text_of(layout).text);
}

static bool check_shape(const struct options *options, struct source *source)
{
    const char *name = source->input.name;
    if (!source_crop(source, options->roi))
        return false;
    if (options->tile_columns > source->window.width || options->tile_rows > source->window.height)
        return FAILED("%s: --tiles makes more tiles than fit in %" PRIu64 "x%" PRIu64 " pixels%s", name,
                      source->window.width, source->window.height, hint_of_rows(source));
    if (options->mosaic.colours &&
        (source->channels != 1 || source->ycbcr || source->height < options->mosaic.height))
        return FAILED("%s: --mosaic needs a picture of one channel, with the rows of its pattern%s", name,
                      hint_of_rows(source));
    if (options->batch && source->ycbcr && (options->file_count > 1 || options->plot || options->each))
        return FAILED(
            "%s: --batch writes a video frame by frame, so it takes no other file, no --each and no --plot",
            name);
    return !options->batch || source->images != 0 || FAILED("%s: --batch: there are no images", name);
}

static vkhist_axis axis_for(const struct options *options, vkhist_type type, uint32_t channel)
{
    vkhist_axis axis = {.bins = options->bins[options->bins_given > 1 ? channel : 0],
                        .flags = options->flags & (VKHIST_LOG | VKHIST_CLOSED | VKHIST_CLAMP)};
    if (options->edges_given) {
        const struct numbers *edges = &options->edges[options->edges_given > 1 ? channel : 0];
        axis.bins = (uint32_t)(edges->count - 1);
        axis.edges = edges->values;
        return axis;
    }
    const vkhist_range range = options->ranges[options->ranges_given > 1 ? channel : 0];
    axis.lo = range.lo;
    axis.hi = range.hi;
    if (range.lo == range.hi && (options->ranges_given || (types[type].bits == 32 && !type_is_float(type))))
        axis.flags |= VKHIST_AUTO_RANGE;
    if (axis.bins == 0 && options->flags & VKHIST_JOINT)
        axis.bins = DEFAULT_JOINT_BINS;
    return axis;
}

/* An automatic range would need all of a clip before its first frame, so its light goes from black to white.
 */
static void default_to_light_of_video(const struct request *request, uint8_t select, vkhist_axis *axis)
{
    const struct viewer *viewer = &request->viewer;
    if (!request->source->ycbcr || !viewer->gives_light || viewer->options->ranges_given || axis->edges ||
        axis->flags & VKHIST_LOG || derived_channel_of(select)->is_chroma)
        return;
    axis->hi = viewer->light.hdr == VKHIST_PQ ? PQ_WHITE : viewer->light.hdr == VKHIST_HLG ? HLG_WHITE : 1;
    /* The luminance of white may round to just over it. */
    axis->flags |= VKHIST_CLOSED | VKHIST_CLAMP;
}

/* The library fills in each channel's defaults. Its messages name the fields of a description, so where a
 * flag is the cause, this names that. */
static bool complete_axis(const struct job *job, struct request *request, uint32_t channel)
{
    const struct source *source = request->source;
    vkhist_axis axis = axis_for(job->options, source->type, channel);
    struct view view;
    if (!view_describe(&request->viewer, &request->picks[channel], 1, &view))
        return false;
    default_to_light_of_video(request, view.desc.select[0], &axis);
    view.desc.axes = &axis;
    vkhist_info info = {0};
    const vkhist_status status = vkhist_get_info(job->context, &view.desc, &info);
    request->axes[channel] = info.axes[0];
    request->types[channel] = info.type;
    if (status.code != VKHIST_OK && axis.bins == 0 && axis.hi - axis.lo > VKHIST_MAX_BINS)
        return FAILED("--range: one bin for each value would be more than %d bins; give --bins",
                      VKHIST_MAX_BINS);
    return status.code == VKHIST_OK || FAILED("%s: %s", source->input.name, status.message);
}

static bool find_axes(const struct job *job, struct request *request)
{
    const struct options *options = job->options;
    const uint32_t given[] = {options->bins_given, options->ranges_given, options->edges_given};
    static const char *const flags[] = {"--bins", "--range", "--edges"};
    /* Columns of a table are different quantities. */
    request->own_axes =
        request->channels > 1 && (options->flags & VKHIST_JOINT || options->input_as.column_count > 1);
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (given[i] > 1 && given[i] != request->channels)
            return FAILED("%s: %s is given for %" PRIu32 " channels, but %" PRIu32 " are counted",
                          request->source->input.name, flags[i], given[i], request->channels);
        request->own_axes = request->own_axes || given[i] > 1;
    }
    double joint_bins = 1;
    for (uint32_t channel = 0; channel < request->channels; channel++) {
        if (!complete_axis(job, request, channel))
            return false;
        /* The chroma of floats has a default range of its own. */
        request->own_axes = request->own_axes || request->axes[channel].flags != request->axes[0].flags;
        joint_bins *= request->axes[channel].bins;
    }
    request->is_together = request->is_together && !(options->mosaic.colours && request->own_axes);
    return !(options->flags & VKHIST_JOINT) || joint_bins <= VKHIST_MAX_BINS ||
           FAILED("--joint: the channels' bins multiply to more than %d; give fewer --bins", VKHIST_MAX_BINS);
}

void describe_histograms(const struct job *job, bool own_axes, const vkhist_axis *axes, vkhist_desc *desc)
{
    desc->strategy = job->options->strategy;
    desc->flags |= job->options->flags & (VKHIST_JOINT | VKHIST_STATS);
    desc->weights = weights_type(&job->weights);
    if (own_axes) {
        desc->axes = axes;
        return;
    }
    desc->flags |= axes->flags;
    desc->bins = axes->bins;
    desc->lo = axes->lo;
    desc->hi = axes->hi;
    desc->edges = axes->edges;
}

/* Before any pixel is read: whether the device can count so, and how it would. */
static bool find_strategy(const struct job *job, struct request *request)
{
    const struct options *options = job->options;
    struct view view;
    if (!view_describe(&request->viewer, request->picks, request->is_together ? request->channels : 1, &view))
        return false;
    describe_histograms(job, request->own_axes, request->axes, &view.desc);
    const struct mosaic_text pattern = mosaic_from(&options->mosaic, 0, 0);
    if (options->mosaic.colours && request->is_together)
        describe_mosaic(&pattern, &view.desc);
    view.desc.tile_columns = options->tile_columns;
    view.desc.tile_rows = options->tile_rows;
    view.desc.images = options->batch ? request->source->images : 1;
    vkhist_info info = {0};
    const vkhist_status status = vkhist_get_info(job->context, &view.desc, &info);
    request->strategy = info.strategy;
    if (status.code == VKHIST_UNSUPPORTED && options->strategy != VKHIST_STRATEGY_AUTO)
        return FAILED("%s: --strategy %s: %s", request->source->input.name,
                      vkhist_strategy_name(options->strategy), status.message);
    return status.code == VKHIST_OK || FAILED("%s: %s", request->source->input.name, status.message);
}

bool request_open(struct request *request, const struct job *job, struct source *source)
{
    const struct options *options = job->options;
    const uint32_t channels = options->mosaic.colours ? options->mosaic.colours
                              : options->selected     ? options->selected
                                                      : source->channels;
    *request = (struct request){.source = source,
                                .channels = channels,
                                .picks = calloc(channels, sizeof(struct pick)),
                                .axes = calloc(channels, sizeof(vkhist_axis)),
                                .types = calloc(channels, sizeof(vkhist_type))};
    return ((request->picks && request->axes && request->types) || FAILED("out of memory")) &&
           pick_channels(options, request) && check_axes_of_array(options, request) &&
           check_shape(options, source) &&
           viewer_open(&request->viewer, options, source, options->flags & VKHIST_LINEAR) &&
           find_axes(job, request) && find_strategy(job, request);
}

void request_close(struct request *request)
{
    viewer_close(&request->viewer);
    free(request->picks);
    free(request->axes);
    free(request->types);
    *request = (struct request){0};
}
