#include "args/flags.h"

#include "common/report.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_COMPENSATION 64
#define MAX_RUNS 1000
#define MAX_GAIN 1e6

#define FOR_EACH_CHANNEL "one value, or one for each of up to 4 channels"

/* ---- Flags that need no handler of their own ---- */

/* In these two, the detail is the offset of a field in the options. */
static bool store_text(struct argument argument, struct options *options)
{
    *(const char **)((char *)options + argument.detail) = argument.text;
    return true;
}

static bool store_true(struct argument argument, struct options *options)
{
    *(bool *)((char *)options + argument.detail) = true;
    return true;
}

static bool set_desc_flag(struct argument argument, struct options *options)
{
    options->flags |= (uint32_t)argument.detail;
    return true;
}

/* ---- Input ---- */

static bool set_type(struct argument argument, struct read_as *as)
{
    as->has_type = true;
    return parse_name(argument, type_names(), &as->type);
}

static bool parse_type(struct argument argument, struct options *options)
{
    return set_type(argument, &options->input_as);
}

static bool parse_weights_type(struct argument argument, struct options *options)
{
    return set_type(argument, &options->weights_as);
}

static bool parse_channels(struct argument argument, struct options *options)
{
    return parse_u32(argument, 1, VKHIST_MAX_CHANNELS, &options->input_as.channels);
}

static bool parse_width(struct argument argument, struct options *options)
{
    return parse_u64(argument, 1, UINT32_MAX, &options->input_as.width);
}

static bool parse_bits(struct argument argument, struct options *options)
{
    return parse_u32(argument, 1, 16, &options->input_as.bits);
}

static bool parse_nodata(struct argument argument, struct options *options)
{
    struct read_as *as = &options->input_as;
    as->nodata = strcasecmp(argument.text, "none") == 0 ? NODATA_NONE : NODATA_GIVEN;
    char *end = NULL;
    as->nodata_value = strtod(argument.text, &end);
    return as->nodata == NODATA_NONE || !*end ||
           FAILED("--nodata: '%s' is not a number, nan or none", argument.text);
}

static bool add_column(struct argument argument, unsigned most, struct read_as *as)
{
    if (as->column_count == most)
        return FAILED("%s: the limit is %u", argument.flag, most);
    as->columns[as->column_count++] = argument.text;
    return true;
}

static bool parse_column(struct argument argument, struct options *options)
{
    return add_column(argument, VKHIST_MAX_CHANNELS, &options->input_as);
}

static bool parse_weights_column(struct argument argument, struct options *options)
{
    return add_column(argument, 1, &options->weights_as);
}

/* Takes one of `characters`, either as itself or by its name. */
static bool parse_character(struct argument argument, struct names names, const char *characters,
                            char *character)
{
    const char *itself = argument.text[1] ? NULL : strchr(characters, argument.text[0]);
    unsigned index = 0;
    if (!itself && !parse_name(argument, names, &index))
        return false;
    *character = *(itself ? itself : &characters[index]);
    return true;
}

static bool parse_delimiter(struct argument argument, struct options *options)
{
    static const struct names names = {{"comma", "semicolon", "tab", "bar", "space", "none"}};
    static const char delimiters[] = {',', ';', '\t', '|', SPACES, NO_DELIMITER, 0};
    return parse_character(argument, names, delimiters, &options->input_as.delimiter);
}

static bool parse_decimal(struct argument argument, struct options *options)
{
    return parse_character(argument, (struct names){{"point", "comma"}}, ".,", &options->input_as.decimal);
}

/* ---- Bins ---- */

static bool parse_bins(struct argument argument, struct options *options)
{
    struct parts parts = {0};
    bool parsed = split(argument, ",xX", 1, VKHIST_MAX_CHANNELS, FOR_EACH_CHANNEL, &parts);
    for (uint32_t i = 0; parsed && i < parts.count; i++)
        parsed = parse_u32(parts.at[i], 1, VKHIST_MAX_BINS, &options->bins[i]);
    options->bins_given = parts.count;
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

static bool parse_ranges(struct argument argument, struct options *options)
{
    struct parts parts = {0};
    bool parsed = split(argument, ",", 1, VKHIST_MAX_CHANNELS, FOR_EACH_CHANNEL, &parts);
    for (uint32_t i = 0; parsed && i < parts.count; i++)
        parsed = parse_range(parts.at[i].text, &options->ranges[i]);
    options->ranges_given = parts.count;
    return parsed;
}

static bool parse_edges(struct argument argument, struct options *options)
{
    if (options->edges_given == VKHIST_MAX_CHANNELS)
        return FAILED("--edges: give it once, or once for each of up to 4 channels");
    struct numbers *given = &options->edges[options->edges_given++];
    if (!parse_doubles(argument, given))
        return false;
    if (given->count < 2)
        return FAILED("--edges: a bin needs two edges");
    const double *edges = given->values;
    for (size_t i = 0; i < given->count; i++) {
        if (isnan(edges[i]))
            return FAILED("--edges: edges[%zu] is NaN", i);
        if (i > 0 && edges[i] <= edges[i - 1])
            return FAILED("--edges: edges[%zu] is %.17g, %s the edge before it; edges must rise", i, edges[i],
                          edges[i] == edges[i - 1] ? "the same as" : "below");
    }
    return true;
}

/* ---- What to count, and the output ---- */

static bool parse_select(struct argument argument, struct options *options)
{
    struct parts parts = {0};
    const bool parsed = split(argument, ",", 1, VKHIST_MAX_CHANNELS, "up to 4 channels", &parts);
    for (uint32_t i = 0; i < parts.count; i++)
        options->select[i] = parts.at[i].text;
    options->selected = parts.count;
    return parsed;
}

/* The library says whether it is a pattern, and how many colours it has. */
static bool parse_mosaic(struct argument argument, struct options *options)
{
    const char *text = argument.text;
    vkhist_context *cpu = NULL;
    vkhist_info info = {0};
    const bool is_pattern = vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU), &cpu).code == VKHIST_OK &&
                            vkhist_get_info(cpu, VKHIST_DESC(.mosaic = text), &info).code == VKHIST_OK;
    vkhist_destroy(cpu);
    if (!is_pattern)
        return FAILED("--mosaic: '%s' is not a square of R, G and B or of 0 to 3, such as RGGB, nor rows "
                      "with / between; the limit is %dx%d",
                      text, VKHIST_MAX_MOSAIC, VKHIST_MAX_MOSAIC);
    struct mosaic *mosaic = &options->mosaic;
    *mosaic = (struct mosaic){
        .colours = info.channels,
        .width = (uint32_t)(strchr(text, '/') ? (double)strcspn(text, "/") : sqrt((double)strlen(text)))};
    for (; *text; mosaic->height++) {
        for (uint32_t x = 0; x < mosaic->width; x++)
            mosaic->rows[mosaic->height][x] = (char)toupper((unsigned char)*text++);
        text += *text == '/';
    }
    return true;
}

static bool parse_roi(struct argument argument, struct options *options)
{
    struct parts parts;
    vkhist_rect *roi = &options->roi;
    return split(argument, ",", 4, 4, "X,Y,W,H", &parts) && parse_u64(parts.at[0], 0, INT64_MAX, &roi->x) &&
           parse_u64(parts.at[1], 0, INT64_MAX, &roi->y) &&
           parse_u64(parts.at[2], 1, INT64_MAX, &roi->width) &&
           parse_u64(parts.at[3], 1, INT64_MAX, &roi->height);
}

static bool parse_tiles(struct argument argument, struct options *options)
{
    struct parts parts;
    return split(argument, "xX", 2, 2, "COLSxROWS", &parts) &&
           parse_u32(parts.at[0], 1, VKHIST_MAX_TILES, &options->tile_columns) &&
           parse_u32(parts.at[1], 1, VKHIST_MAX_TILES, &options->tile_rows);
}

static bool parse_quantiles(struct argument argument, struct options *options)
{
    struct numbers *quantiles = &options->quantiles;
    if (!parse_doubles(argument, quantiles))
        return false;
    for (size_t i = 0; i < quantiles->count; i++) {
        if (!(quantiles->values[i] >= 0 && quantiles->values[i] <= 1))
            return FAILED("--quantiles: %g is not from 0 to 1", quantiles->values[i]);
    }
    return true;
}

struct names format_names(void)
{
    return (struct names){
        {[FORMAT_TEXT] = "text", [FORMAT_CSV] = "csv", [FORMAT_JSON] = "json", [FORMAT_NPY] = "npy"}};
}

static bool parse_format(struct argument argument, struct options *options)
{
    return parse_name(argument, format_names(), &options->format);
}

/* ---- Pictures ---- */

static bool parse_coefficients(struct argument argument, struct options *options)
{
    static const struct names standards = {
        {[VKHIST_BT709] = "709", [VKHIST_BT601] = "601", [VKHIST_BT2020] = "2020"}};
    const bool has_prefix = strncasecmp(argument.text, "bt", 2) == 0;
    const int standard = find_name(standards, argument.text + (has_prefix ? 2 : 0));
    options->has_coefficients = true;
    memset(options->coefficients, 0, sizeof options->coefficients);
    options->luma = standard < 0 ? VKHIST_BT709 : (vkhist_luma)standard;
    if (standard >= 0)
        return true;
    struct parts parts = {0};
    bool parsed = split(argument, ",", 3, 3, "601, 709, 2020 or R,G,B", &parts);
    double size = 0;
    for (uint32_t i = 0; parsed && i < parts.count; i++) {
        double weight = 0;
        parsed = parse_double(parts.at[i], &weight);
        options->coefficients[i] = (float)weight;
        size += fabsf(options->coefficients[i]);
    }
    return parsed &&
           ((size > 0 && isfinite(size)) || FAILED("--coefficients: must be finite, and not all 0"));
}

static bool parse_transfer(struct argument argument, struct options *options)
{
    static const struct names names = {{[TRANSFER_SRGB] = "srgb",
                                        [TRANSFER_LINEAR] = "linear",
                                        [TRANSFER_PQ] = "pq",
                                        [TRANSFER_HLG] = "hlg"}};
    return parse_name(argument, names, &options->transfer);
}

static bool parse_metering(struct argument argument, struct options *options)
{
    static const struct names names = {
        {[VKHIST_AVERAGE] = "average", [VKHIST_CENTRE_WEIGHTED] = "centre", [VKHIST_SPOT] = "spot"}};
    options->metering = VKHIST_CENTRE_WEIGHTED;
    return strcasecmp(argument.text, "center") == 0 || parse_name(argument, names, &options->metering);
}

static bool parse_pair(struct argument argument, const char *form, vkhist_range *pair)
{
    struct parts parts;
    return split(argument, ",:", 2, 2, form, &parts) && parse_double(parts.at[0], &pair->lo) &&
           parse_double(parts.at[1], &pair->hi);
}

static bool parse_percentiles(struct argument argument, struct options *options)
{
    vkhist_range *pair = &options->percentiles;
    return parse_pair(argument, "LOW,HIGH", pair) &&
           ((pair->lo >= 0 && pair->lo < pair->hi && pair->hi <= 100) ||
            FAILED("--percentiles: %g and %g must rise, from 0 to 100 at most", pair->lo, pair->hi));
}

static bool parse_limits(struct argument argument, struct options *options)
{
    vkhist_range *pair = &options->limits;
    return parse_pair(argument, "DARKEST:BRIGHTEST", pair) &&
           (pair->lo < pair->hi || FAILED("--limits: %g must be below %g", pair->lo, pair->hi));
}

static bool parse_compensation(struct argument argument, struct options *options)
{
    return parse_double(argument, &options->compensation) &&
           (fabs(options->compensation) <= MAX_COMPENSATION ||
            FAILED("--compensation: %s is not from -%d to %d", argument.text, MAX_COMPENSATION,
                   MAX_COMPENSATION));
}

/* As in OpenCV, 0 is no limit. */
static bool parse_clip(struct argument argument, struct options *options)
{
    if (!parse_double(argument, &options->clip))
        return false;
    options->clip = options->clip == 0 ? INFINITY : options->clip;
    return options->clip > 0 || FAILED("--clip: %s is negative", argument.text);
}

static bool parse_scope(struct argument argument, struct options *options)
{
    static const struct names names = {{[SCOPE_WAVEFORM] = "waveform",
                                        [SCOPE_PARADE] = "parade",
                                        [SCOPE_VECTORSCOPE] = "vectorscope",
                                        [SCOPE_HISTOGRAM] = "histogram"}};
    return parse_name(argument, names, &options->scope);
}

static bool parse_gain(struct argument argument, struct options *options)
{
    return parse_double(argument, &options->gain) &&
           ((options->gain >= 1 / MAX_GAIN && options->gain <= MAX_GAIN) ||
            FAILED("--gain: %s is not from %g to %g", argument.text, 1 / MAX_GAIN, MAX_GAIN));
}

/* ---- Devices, and the benchmark ---- */

bool parse_device(struct argument argument, struct options *options)
{
    const char *text = argument.text;
    vkhist_options *device = &options->device;
    options->device_flag = argument.flag;
    options->device_text = text;
    *device = *VKHIST_OPTIONS(.pick = strcasecmp(text, "cpu") == 0 ? VKHIST_PICK_CPU : VKHIST_PICK_VULKAN,
                              .max_threads = device->max_threads);
    if (device->pick == VKHIST_PICK_CPU || strcasecmp(text, "vulkan") == 0)
        return true;
    /* Longer numbers are parts of names: 4090, 770. */
    if (strlen(text) <= 2 && strspn(text, "0123456789") == strlen(text)) {
        device->pick = VKHIST_PICK_INDEX;
        return parse_u32(argument, 0, 99, &device->index);
    }
    device->pick = VKHIST_PICK_NAME;
    device->name = text;
    return true;
}

static bool parse_threads(struct argument argument, struct options *options)
{
    return parse_u32(argument, 1, 64, &options->device.max_threads);
}

static bool parse_strategy(struct argument argument, struct options *options)
{
    return parse_name(argument, strategy_names(), &options->strategy);
}

static bool parse_also(struct argument argument, struct options *options)
{
    for (bool more = true; more; argument.text += strlen(argument.text) + 1) {
        char *end = argument.text + strcspn(argument.text, ",");
        more = *end == ',';
        *end = 0;
        unsigned strategy = 0;
        if (!parse_name(argument, strategy_names(), &strategy))
            return false;
        options->also[strategy] = true;
    }
    return true;
}

static bool parse_size(struct argument argument, struct options *options)
{
    return parse_u64(argument, 1 << 16, UINT64_C(1) << 31, &options->size);
}

static bool parse_runs(struct argument argument, struct options *options)
{
    return parse_u32(argument, 1, MAX_RUNS, &options->runs);
}

/* ---- The table ---- */

/* A row's action. STORE fills a field of text, or sets a bool; any other field will not compile. */
/* clang-format off */
#define CALL(function) {.handler = (function)}
#define CALL_AND_LIST(function, names) {.handler = (function), .choices = (names)}
#define SET(desc_flag) {.handler = set_desc_flag, .detail = (desc_flag)}
#define STORE(field) {.handler = _Generic((struct options){0}.field, const char *: store_text, bool: store_true), \
                      .detail = offsetof(struct options, field)}
/* clang-format on */

#define FOR_PICTURES                                                                                         \
    (FOR_COUNT | FOR_EXPOSURE | FOR_EQUALIZE | FOR_THRESHOLD | FOR_LEVELS | FOR_MATCH | FOR_CLAHE | FOR_SCOPE)
#define FOR_ALL (FOR_PICTURES | FOR_DEVICES | FOR_SELFTEST | FOR_TUNE | FOR_BENCH)

const struct flag flags[] = {
    {.help = "Input:"},
    {"--type", "TYPE", FOR_PICTURES, CALL_AND_LIST(parse_type, type_names), "read raw samples: "},
    {"--channels", "N", FOR_PICTURES, CALL(parse_channels),
     "1 to 4 interleaved channels in raw or .npy data (default: 1)"},
    {"--width", "N", FOR_PICTURES, CALL(parse_width), "pixels in a row of raw data, for --roi and --tiles"},
    {"--bits", "N", FOR_PICTURES, CALL(parse_bits),
     "16-bit samples hold only so many (default: 16; clahe goes by the file)"},
    {"--nodata", "VALUE", FOR_PICTURES, CALL(parse_nodata),
     "this value marks a missing sample, or none does (default: what the file says)"},
    {"--column", "NAME|INDEX", FOR_COUNT, CALL(parse_column),
     "of a table, from 0; give it again for more channels"},
    {"--delimiter", "NAME", FOR_COUNT, CALL(parse_delimiter),
     "comma, semicolon, tab, bar, space or none (default: what the file shows)"},
    {"--decimal", "NAME", FOR_COUNT, CALL(parse_decimal), "point or comma (default: what the file shows)"},
    {"--encoding", "NAME", FOR_COUNT, STORE(input_as.encoding),
     "of tables, such as windows-1252 (default: UTF-8, UTF-16 with its mark, or Latin-1)"},

    {.help = "Bins; --bins and --range take a list, and --edges repeats, to give each channel its own:"},
    {"--bins", "N", FOR_COUNT | FOR_EXPOSURE, CALL(parse_bins),
     "1 to 16M (default: one for each value of 8- and 16-bit integers, else up to 256)"},
    {"--range", "LO:HI", FOR_PICTURES, CALL(parse_ranges),
     "count LO <= x < HI, the rest as below or above; or auto, from the minimum to\n"
     "the maximum (default: all of an 8- or 16-bit integer type, else auto)"},
    {"--log", NULL, FOR_COUNT, SET(VKHIST_LOG), "logarithmic bins"},
    {"--stops", NULL, FOR_COUNT, STORE(in_stops), "the same, with LO and HI as powers of two"},
    {"--edges", "A,B,...", FOR_COUNT, CALL(parse_edges), "these edges"},
    {"--closed", NULL, FOR_COUNT, SET(VKHIST_CLOSED), "count HI in the last bin"},
    {"--clamp", NULL, FOR_COUNT | FOR_EXPOSURE, SET(VKHIST_CLAMP),
     "count what is below or above in the end bins"},
    {"--joint", NULL, FOR_COUNT, SET(VKHIST_JOINT),
     "one histogram of all the channels together (default: 32 bins each)"},

    {.help = "What to count:"},
    {"--select", "R,G", FOR_COUNT, CALL_AND_LIST(parse_select, derived_names),
     "only these channels, by name or index; or "},
    {"--luma", NULL, FOR_COUNT, STORE(adds_luma), "the luma, alone or after the channels of --select"},
    {"--linear", NULL, FOR_COUNT, SET(VKHIST_LINEAR),
     "the light of 8- and 16-bit samples, from 0 to 1: with --luma, luminance"},
    {"--mosaic", "RGGB", FOR_COUNT, CALL(parse_mosaic),
     "a histogram for each colour of this raw pattern; rows may have / between"},
    {"--roi", "X,Y,W,H", FOR_PICTURES, CALL(parse_roi), "only this rectangle"},
    {"--mask", "FILE", FOR_PICTURES, STORE(mask), "only the pixels that this marks: as a rule, those not 0"},
    {"--weights", "FILE", FOR_COUNT | FOR_EXPOSURE, STORE(weights), "also sum a weight for each pixel"},
    {"--weights-column", "C", FOR_COUNT, CALL(parse_weights_column), "as --column, for the weights"},
    {"--weights-type", "TYPE", FOR_COUNT, CALL(parse_weights_type), "as --type, for the weights"},
    {"--tiles", "COLSxROWS", FOR_COUNT | FOR_CLAHE, CALL(parse_tiles),
     "a histogram for each tile (default for clahe: 8x8)"},
    {"--batch", NULL, FOR_COUNT, STORE(batch),
     "a histogram for each page, picture or frame of a file, or each image of an .npy"},

    {"--each", NULL, FOR_COUNT, STORE(each),
     "a result for each file, or for each in a folder; a bad one does not stop the rest"},
    {.help = "Output:"},
    {"--stats", NULL, FOR_COUNT, SET(VKHIST_STATS),
     "count, minimum, maximum, mean and variance of the samples"},
    {"--quantiles", "Q,...", FOR_COUNT, CALL(parse_quantiles),
     "exact, of all the finite samples; 0.5 is the median"},
    {"--cumulative", NULL, FOR_COUNT, STORE(cumulative), "running totals too"},
    {"--format", "FORMAT", FOR_COUNT | FOR_EXPOSURE | FOR_BENCH, CALL(parse_format),
     "text, csv, json or npy (default: by the extension of -o, else text)"},
    {"-o, --output", "FILE", FOR_COUNT | FOR_TUNE, STORE(output), "write there, not to standard output"},
    {"--plot", "FILE.svg", FOR_COUNT, STORE(plot), "also draw the histograms"},
    {"--log-counts", NULL, FOR_COUNT, STORE(has_log_counts), "there, on a logarithmic axis of counts"},
    {"--overlay", NULL, FOR_COUNT, STORE(overlays), "there, with the channels over each other"},

    {.help =
         "Pictures; their commands also take --roi, --mask, --type, --channels, --width, --bits and "
         "--nodata.\n"
         "--range is what a correction takes from black to white (default for signed and float samples: "
         "auto).\n"
         "exposure takes --weights, --bins, --range in stops, --clamp to meter black, and --format json:"},
    {"--coefficients", "C", FOR_PICTURES, CALL(parse_coefficients),
     "of luma and Y'CbCr: 601, 709, 2020 or R,G,B (default: 709; 2020 for pq and hlg)"},
    {"--skip-transparent", NULL, FOR_PICTURES, SET(VKHIST_SKIP_TRANSPARENT),
     "leave out every pixel whose alpha is 0"},
    {"--keep-transparent", NULL, FOR_PICTURES & ~FOR_COUNT, STORE(keeps_transparent),
     "count those too, which the picture commands as a rule do not"},
    {"--transfer", "NAME", FOR_COUNT | FOR_EXPOSURE, CALL(parse_transfer),
     "for --linear and exposure: integer samples are srgb, linear, pq or hlg\n"
     "(default: the curve that the file declares, else srgb)"},
    {"--percentiles", "L,H", FOR_EXPOSURE | FOR_LEVELS, CALL(parse_percentiles),
     "exposure: meter only between them (default: 0,100)\n"
     "levels: those that become black and white (default: 0.1,99.9)"},
    {"--metering", "NAME", FOR_EXPOSURE, CALL(parse_metering), "exposure: average (default), centre or spot"},
    {"--compensation", "S", FOR_EXPOSURE, CALL(parse_compensation), "exposure: stops to add"},
    {"--limits", "LO:HI", FOR_EXPOSURE, CALL(parse_limits),
     "exposure: the darkest and brightest scene to adapt to, in stops; -inf or inf is no limit"},
    {"--per-channel", NULL, FOR_EQUALIZE | FOR_LEVELS | FOR_MATCH, SET(VKHIST_PER_CHANNEL),
     "equalize, levels, match: R, G and B each by itself, which takes out a colour cast"},
    {"--to", "FILE", FOR_MATCH, STORE(target), "match: the picture to match"},
    {"--clip", "C", FOR_CLAHE, CALL(parse_clip),
     "clahe: the most in a bin, as a multiple of the mean; 0 is no limit (default: 2)"},
    {"--kind", "NAME", FOR_SCOPE, CALL(parse_scope),
     "scope: waveform (default), parade, vectorscope or histogram; --range sets its levels"},
    {"--gain", "G", FOR_SCOPE, CALL(parse_gain),
     "scope: more makes the trace brighter, and a histogram taller (default: 1)"},

    {.help = "Devices:"},
    {"--device", "DEVICE", FOR_ALL & ~FOR_DEVICES, CALL(parse_device),
     "cpu, vulkan, or an index or a part of a name from 'vkhist devices'"},
    {"--threads", "N", FOR_PICTURES, CALL(parse_threads),
     "the most threads to count with; default: one a processor"},
    {"--profile", "FILE", FOR_PICTURES | FOR_BENCH | FOR_SELFTEST, STORE(profile_path),
     "choose strategies and sizes by what 'vkhist tune' measured"},
    {"--strategy", "NAME", FOR_COUNT | FOR_BENCH, CALL_AND_LIST(parse_strategy, strategy_names),
     "count and bench; the first is the default: "},

    {.help = "Flags of bench, which also takes --format csv:"},
    {"--size", "BYTES", FOR_BENCH | FOR_SELFTEST, CALL(parse_size),
     "of each large input (default: 1G, or less on a small device); selftest takes it too"},
    {"--runs", "N", FOR_BENCH, CALL(parse_runs), "timed runs of each row (default: 9)"},
    {"--only", "PATTERN", FOR_BENCH, STORE(only),
     "only the rows whose 'WORK INPUT' matches this extended regular expression"},
    {"--also", "NAME,...", FOR_BENCH, CALL(parse_also), "time these strategies too, in turn with the first"},
    {"--photo", "FILE", FOR_BENCH, STORE(photo), "add rows for this 8-bit picture"},
    {"--photo16", "FILE", FOR_BENCH, STORE(photo16), "add rows for this 16-bit picture"},
    {"--peer", "MODULE", FOR_BENCH, STORE(peer), "also time the peer in this shared library"},

    {.help = "General:"},
    {"-h, --help", NULL, FOR_ALL, STORE(wants_help), "show this text"},
    {"--version", NULL, FOR_ALL, STORE(wants_version), "show the version"},
};
const size_t flag_count = COUNT_OF(flags);
static_assert(COUNT_OF(flags) <= MAX_FLAGS, "raise MAX_FLAGS");
