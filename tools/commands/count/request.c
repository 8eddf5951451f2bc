/* Turns the flags into a description, for one file. */
#include "commands/commands.h"
#include "commands/count/job.h"
#include "common/report.h"
#include "read/read.h"
#include "read/text/unicode.h"

#include <inttypes.h>
#include <string.h>

/* One bin for each value would make 16 million of an RGB picture. */
#define DEFAULT_JOINT_BINS 32

bool needs_shape(const struct options *options)
{
    return options->roi.width || options->tile_columns || options->batch || options->mask || options->weights;
}

static bool select_channels(const struct options *options, const struct source *source, vkhist_desc *desc)
{
    desc->selected = options->selected;
    for (uint32_t i = 0; i < options->selected; i++) {
        const char *name = options->select[i];
        uint8_t channel = 0;
        while (channel < source->channels && !same_name(source->names[channel], name) &&
               !(name[0] == '0' + channel && !name[1]))
            channel++;
        const int derived = find_name(derived_names(), name);
        if (channel == source->channels && derived >= 0)
            channel = derived_channels[derived].select;
        if (channel == source->channels)
            return FAILED("%s: --select: there is no channel '%s' among its %" PRIu32 ", from '%s' to '%s'",
                          source->input.name, name, source->channels, source->names[0],
                          source->names[source->channels - 1]);
        desc->select[i] = channel;
    }
    if (!(options->flags & VKHIST_JOINT))
        return true;
    if (desc->selected == 0 && source->channels == 4 && source_has_alpha(source)) {
        desc->selected = 3;
        memcpy(desc->select, (uint8_t[]){0, 1, 2}, 3);
    }
    return (desc->selected ? desc->selected : source->channels) > 1 ||
           FAILED("%s: --joint needs two or more channels; give --channels, or --column for each",
                  source->input.name);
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

void request_set_axes(struct request *request, const vkhist_axis *axes)
{
    vkhist_desc *desc = &request->desc;
    memcpy(request->axes, axes, sizeof request->axes);
    if (desc->axes)
        return;
    desc->flags = (desc->flags & ~VKHIST_AUTO_RANGE) | axes->flags;
    desc->bins = axes->bins;
    desc->lo = axes->lo;
    desc->hi = axes->hi;
    desc->edges = axes->edges;
}

static bool is_chroma(uint8_t select)
{
    const struct derived_channel *derived = derived_channel_of(select);
    return derived && derived->is_chroma;
}

static bool set_axes(const struct options *options, const struct source *source, struct request *request)
{
    const uint32_t channels = request->desc.selected ? request->desc.selected : source->channels;
    const uint32_t given[] = {options->bins_given, options->ranges_given, options->edges_given};
    static const char *const flags[] = {"--bins", "--range", "--edges"};
    /* Columns of a table are different quantities. */
    bool own = channels > 1 && (options->flags & VKHIST_JOINT || options->input_as.column_count > 1);
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (given[i] > 1 && given[i] != channels)
            return FAILED("%s: %s is given for %" PRIu32 " channels, but %" PRIu32 " are counted",
                          source->input.name, flags[i], given[i], channels);
        own = own || given[i] > 1;
    }
    /* The chroma of floats has a default range of its own. */
    const bool counts_floats = type_is_float(source->type) || options->flags & VKHIST_LINEAR;
    for (uint32_t i = 1;
         i < request->desc.selected && counts_floats && !options->ranges_given && !options->edges_given; i++)
        own = own || is_chroma(request->desc.select[i]) != is_chroma(request->desc.select[0]);
    vkhist_axis axes[VKHIST_MAX_CHANNELS] = {{0}};
    for (uint32_t channel = 0; channel < channels; channel++)
        axes[channel] = axis_for(options, source->type, channel);
    request->desc.axes = own ? request->axes : NULL;
    request_set_axes(request, axes);
    return true;
}

static bool check_shape(const struct job *job, const struct source *source)
{
    const struct options *options = job->options;
    const char *name = source->input.name;
    const vkhist_rect roi =
        options->roi.width ? options->roi : (vkhist_rect){0, 0, source->width, source->height};
    const char *hint =
        source->is_picture || source->layout.size_is_declared || source->as.width || source->as.column_count
            ? ""
            : "; raw samples get rows from --width";
    if ((options->roi.width || options->tile_columns) && source->layout.dimensions > 2 &&
        !source->as.channels && source->width <= VKHIST_MAX_CHANNELS)
        return FAILED("%s: is ambiguous: its last axis may be channels or a width; give --channels %" PRIu64,
                      name, source->width);
    if (roi.x + roi.width > source->width || roi.y + roi.height > source->height)
        return FAILED("%s: --roi reaches past its %" PRIu64 "x%" PRIu64 " pixels%s", name, source->width,
                      source->height, hint);
    if (options->tile_columns > roi.width || options->tile_rows > roi.height)
        return FAILED("%s: --tiles makes more tiles than fit in %" PRIu64 "x%" PRIu64 " pixels%s", name,
                      roi.width, roi.height, hint);
    if (options->batch && source->images == 0)
        return FAILED("%s: --batch: there are no images", name);
    return shapes_match(&job->mask, source) && shapes_match(&job->weights, source);
}

/* The library's messages name the fields of a description. Where flags are the cause, this names those. */
static bool report_refusal(const struct options *options, const struct source *source,
                           const struct request *request, const vkhist_status *status)
{
    const bool has_bin_for_each_value = !type_is_float(source->type) && types[source->type].bits <= 16 &&
                                        !(options->flags & (VKHIST_LOG | VKHIST_LINEAR));
    double joint_bins = 1;
    for (const vkhist_axis *axis = request->axes; axis < request->axes + VKHIST_MAX_CHANNELS; axis++) {
        if (axis->bins == 0 && has_bin_for_each_value && axis->hi - axis->lo > VKHIST_MAX_BINS)
            return FAILED("--range: one bin for each value would be more than %d bins; give --bins",
                          VKHIST_MAX_BINS);
        joint_bins *= axis->bins ? axis->bins : 1;
    }
    if (options->flags & VKHIST_JOINT && joint_bins > VKHIST_MAX_BINS)
        return FAILED("--joint: the channels' bins multiply to more than %d; give fewer --bins",
                      VKHIST_MAX_BINS);
    if (status->code == VKHIST_UNSUPPORTED && options->strategy != VKHIST_STRATEGY_AUTO)
        return FAILED("%s: --strategy %s: %s", source->input.name, vkhist_strategy_name(options->strategy),
                      status->message);
    return FAILED("%s: %s", source->input.name, status->message);
}

bool request_for(const struct job *job, struct source *source, struct request *request)
{
    const struct options *options = job->options;
    if (needs_shape(options) && !(source_make_whole(source) && check_shape(job, source)))
        return false;
    *request = (struct request){
        .desc =
            *VKHIST_DESC(.type = source->type, .channels = source->channels, .strategy = options->strategy,
                         .flags = (options->flags & (VKHIST_JOINT | VKHIST_STATS)) |
                                  (options->mask ? VKHIST_MASKED : 0),
                         .weights = weights_type(&job->weights), .tile_columns = options->tile_columns,
                         .tile_rows = options->tile_rows, .images = options->batch ? source->images : 1),
        .info.struct_size = sizeof request->info,
    };
    if (!select_channels(options, source, &request->desc) ||
        !describe_colours(options, source, &request->desc) || !set_axes(options, source, request))
        return false;
    const vkhist_status status = vkhist_get_info(job->context, &request->desc, &request->info);
    return status.code == VKHIST_OK || report_refusal(options, source, request, &status);
}
