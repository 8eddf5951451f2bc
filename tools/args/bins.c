#include "args/bins.h"

#include "args/values.h"
#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_STOPS 1000

#define FOR_EACH_CHANNEL "one value, or one for each of up to 4 channels"

bool parse_bins(char *text, struct options *options)
{
    char *parts[VKHIST_MAX_CHANNELS];
    bool parsed =
        split("--bins", text, ",xX", 1, VKHIST_MAX_CHANNELS, FOR_EACH_CHANNEL, parts, &options->bins_given);
    for (uint32_t i = 0; parsed && i < options->bins_given; i++)
        parsed = parse_small("--bins", parts[i], 1, VKHIST_MAX_BINS, &options->bins[i]);
    return parsed;
}

static bool parse_range(const char *text, vkhist_range *range)
{
    *range = (vkhist_range){0};
    if (strcasecmp(text, "auto") == 0)
        return true;
    char *colon = NULL;
    char *end = NULL;
    range->lo = strtod(text, &colon);
    if (*colon == ':')
        range->hi = strtod(colon + 1, &end);
    if (colon == text || !end || end == colon + 1 || *end || !isfinite(range->lo) || !isfinite(range->hi))
        return FAILED("--range: '%s' is not auto or LO:HI, two finite numbers", text);
    return range->lo < range->hi || FAILED("--range: in '%s', LO must be below HI", text);
}

bool parse_ranges(char *text, struct options *options)
{
    char *parts[VKHIST_MAX_CHANNELS];
    bool parsed =
        split("--range", text, ",", 1, VKHIST_MAX_CHANNELS, FOR_EACH_CHANNEL, parts, &options->ranges_given);
    for (uint32_t i = 0; parsed && i < options->ranges_given; i++)
        parsed = parse_range(parts[i], &options->ranges[i]);
    return parsed;
}

bool parse_edges(const char *text, struct options *options)
{
    if (options->edges_given == VKHIST_MAX_CHANNELS)
        return FAILED("--edges: give it once, or once for each of up to 4 channels");
    struct numbers *edges = &options->edges[options->edges_given++];
    if (!parse_doubles("--edges", text, &edges->values, &edges->count))
        return false;
    if (edges->count < 2)
        return FAILED("--edges: a bin needs two edges");
    const vkhist_axis axis = {.bins = (uint32_t)(edges->count - 1), .edges = edges->values};
    const vkhist_status status = vkhist_get_edges(&axis, edges->values, edges->count * sizeof *edges->values);
    return status.code == VKHIST_OK || FAILED("--edges: %s", status.message + strlen("axis."));
}

bool parse_quantiles(const char *text, struct options *options)
{
    struct numbers *quantiles = &options->quantiles;
    if (!parse_doubles("--quantiles", text, &quantiles->values, &quantiles->count))
        return false;
    for (size_t i = 0; i < quantiles->count; i++) {
        if (!(quantiles->values[i] >= 0 && quantiles->values[i] <= 1))
            return FAILED("--quantiles: %g is not from 0 to 1", quantiles->values[i]);
    }
    return true;
}

bool parse_roi(char *text, struct options *options)
{
    char *parts[4];
    uint32_t count = 0;
    vkhist_rect *roi = &options->roi;
    return split("--roi", text, ",", 4, 4, "X,Y,W,H", parts, &count) &&
           parse_number("--roi", parts[0], 0, INT64_MAX, &roi->x) &&
           parse_number("--roi", parts[1], 0, INT64_MAX, &roi->y) &&
           parse_number("--roi", parts[2], 1, INT64_MAX, &roi->width) &&
           parse_number("--roi", parts[3], 1, INT64_MAX, &roi->height);
}

bool parse_tiles(char *text, struct options *options)
{
    char *parts[2];
    uint32_t count = 0;
    return split("--tiles", text, "xX", 2, 2, "COLSxROWS", parts, &count) &&
           parse_small("--tiles", parts[0], 1, VKHIST_MAX_TILES, &options->tile_columns) &&
           parse_small("--tiles", parts[1], 1, VKHIST_MAX_TILES, &options->tile_rows);
}

bool add_luma(struct options *options)
{
    static char luma[] = "luma";
    if (!options->adds_luma)
        return true;
    if (options->selected == VKHIST_MAX_CHANNELS)
        return FAILED("--luma: --select names %d channels already, which is the limit", VKHIST_MAX_CHANNELS);
    options->select[options->selected++] = luma;
    return true;
}

bool convert_stops(struct options *options)
{
    for (uint32_t i = 0; i < options->ranges_given && options->in_stops; i++) {
        vkhist_range *range = &options->ranges[i];
        if (fmax(-range->lo, range->hi) > MAX_STOPS)
            return FAILED("--stops: the range must be within -%d:%d", MAX_STOPS, MAX_STOPS);
        if (range->lo != range->hi)
            *range = (vkhist_range){exp2(range->lo), exp2(range->hi)};
    }
    return true;
}

bool check_bins(const struct options *options)
{
    if (options->edges_given && (options->bins_given || options->ranges_given || options->flags & VKHIST_LOG))
        return FAILED("--edges: cannot go with --bins, --range or --log");
    for (uint32_t i = 0; i < options->ranges_given && options->flags & VKHIST_LOG; i++) {
        if (options->ranges[i].lo <= 0 && options->ranges[i].lo != options->ranges[i].hi)
            return FAILED("--log: the range must start above 0, not at %g", options->ranges[i].lo);
    }
    return !(options->cumulative && options->flags & VKHIST_JOINT) ||
           FAILED("--cumulative: a --joint histogram has no one order to add up in");
}
