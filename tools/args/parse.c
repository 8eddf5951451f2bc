#include "args/options.h"

#include "args/bins.h"
#include "args/pictures.h"
#include "args/values.h"
#include "common/report.h"
#include "read/text/rows.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define FOR_COUNT (1U << COMMAND_COUNT)
#define FOR_BENCH (1U << COMMAND_BENCH)
#define FOR(command) (1U << COMMAND_##command)
#define FOR_CORRECTIONS (FOR(EQUALIZE) | FOR(LEVELS) | FOR(MATCH) | FOR(CLAHE) | FOR(THRESHOLD))
#define FOR_PICTURES (FOR_COUNT | FOR(EXPOSURE) | FOR_CORRECTIONS | FOR(SCOPE))

static const char *const command_names[] = {"count", "devices",  "bench",     "selftest",
                                            "tune",  "exposure", "equalize",  "levels",
                                            "match", "clahe",    "threshold", "scope"};
static const char *const format_names[] = {
    [FORMAT_TEXT] = "text", [FORMAT_CSV] = "csv", [FORMAT_JSON] = "json", [FORMAT_NPY] = "npy"};

static bool parse_type(const char *flag, const char *text, struct read_as *as)
{
    as->has_type = true;
    return type_by_name(text, &as->type) ||
           FAILED("%s: '%s' is not u8, u16, u32, s8, s16, s32, f16, f32 or f64", flag, text);
}

static bool parse_column(const char *flag, const char *text, uint32_t most, struct read_as *as)
{
    if (as->column_count == most)
        return FAILED("%s: the limit is %u", flag, (unsigned)most);
    as->columns[as->column_count++] = text;
    return true;
}

static bool parse_delimiter(const char *text, char *delimiter)
{
    static const char *const names[] = {"comma", ",", "semicolon", ";", "tab", "\t",
                                        "bar",   "|", "space",     " ", "none"};
    int index = 0;
    bool parsed = parse_name("--delimiter", text, names, COUNT_OF(names),
                             "comma, semicolon, tab, bar, space or none", &index);
    *delimiter = (char[]){',', ';', '\t', '|', SPACES, NO_DELIMITER}[parsed ? index / 2 : 0];
    return parsed;
}

static bool parse_decimal(const char *text, char *mark)
{
    static const char *const names[] = {"point", ".", "comma", ","};
    int index = 0;
    bool parsed = parse_name("--decimal", text, names, COUNT_OF(names), "point or comma", &index);
    *mark = index < 2 ? '.' : ',';
    return parsed;
}

static bool parse_format(const char *text, struct options *options)
{
    int index = 0;
    bool parsed =
        parse_name("--format", text, format_names, COUNT_OF(format_names), "text, csv, json or npy", &index);
    options->format = parsed ? (enum format)index : FORMAT_UNSET;
    return parsed;
}

static bool parse_strategy(const char *flag, const char *text, size_t length, vkhist_strategy *strategy)
{
    for (*strategy = VKHIST_STRATEGY_AUTO; *strategy < STRATEGIES; (*strategy)++) {
        const char *name = vkhist_strategy_name(*strategy);
        if (strlen(name) == length && strncasecmp(text, name, length) == 0)
            return true;
    }
    return FAILED("%s: '%.*s' is not auto, private, cache, global, packed or partition", flag, (int)length,
                  text);
}

static bool parse_also(const char *text, struct options *options)
{
    do {
        size_t length = strcspn(text, ",");
        vkhist_strategy strategy = VKHIST_STRATEGY_AUTO;
        if (!parse_strategy("--also", text, length, &strategy))
            return false;
        options->also[strategy] = true;
        text += length;
    } while (*text++);
    return true;
}

static bool parse_device(const char *text, struct options *options)
{
    vkhist_options *device = &options->device;
    options->device_text = text;
    *device = *VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU);
    if (strcasecmp(text, "cpu") == 0)
        return true;
    /* Longer numbers are parts of names: 4090, 770. */
    if (strlen(text) <= 2 && strspn(text, "0123456789") == strlen(text)) {
        device->pick = VKHIST_PICK_INDEX;
        return parse_small("--device", text, 0, 99, &device->index);
    }
    device->pick = VKHIST_PICK_NAME;
    device->name = text;
    return true;
}

/* In groups: those with no value, those for the input, those for the bins, those for pictures, and the rest.
 */
enum flag {
    LOG,
    CLOSED,
    CLAMP,
    JOINT,
    STATS,
    BATCH,
    CUMULATIVE,
    LUMA,
    STOPS,
    LINEAR,
    SKIP_TRANSPARENT,
    TYPE,
    CHANNELS,
    WIDTH,
    COLUMN,
    DELIMITER,
    DECIMAL,
    MASK,
    WEIGHTS,
    WEIGHTS_TYPE,
    WEIGHTS_COLUMN,
    BINS,
    RANGE,
    EDGES,
    SELECT,
    ROI,
    TILES,
    QUANTILES,
    COEFFICIENTS,
    TRANSFER,
    PERCENTILES,
    LIMITS,
    COMPENSATION,
    CLIP,
    TO,
    KIND,
    STRATEGY,
    DEVICE,
    PROFILE,
    FORMAT,
    O,
    OUTPUT,
    PLOT,
    SIZE,
    RUNS,
    ONLY,
    ALSO,
    PHOTO,
    PHOTO16,
    PEER
};

static const struct {
    const char *name;
    unsigned commands;
} flags[] = {
    [LOG] = {"--log", FOR_COUNT},
    [CLOSED] = {"--closed", FOR_COUNT},
    [CLAMP] = {"--clamp", FOR_COUNT},
    [JOINT] = {"--joint", FOR_COUNT},
    [STATS] = {"--stats", FOR_COUNT},
    [BATCH] = {"--batch", FOR_COUNT},
    [CUMULATIVE] = {"--cumulative", FOR_COUNT},
    [LUMA] = {"--luma", FOR_COUNT},
    [STOPS] = {"--stops", FOR_COUNT},
    [LINEAR] = {"--linear", FOR_COUNT},
    [SKIP_TRANSPARENT] = {"--skip-transparent", FOR_PICTURES & ~FOR(CLAHE)},
    [TYPE] = {"--type", FOR_PICTURES},
    [CHANNELS] = {"--channels", FOR_PICTURES},
    [WIDTH] = {"--width", FOR_PICTURES},
    [COLUMN] = {"--column", FOR_COUNT},
    [DELIMITER] = {"--delimiter", FOR_COUNT},
    [DECIMAL] = {"--decimal", FOR_COUNT},
    [MASK] = {"--mask", FOR_COUNT},
    [WEIGHTS] = {"--weights", FOR_COUNT | FOR(EXPOSURE)},
    [WEIGHTS_TYPE] = {"--weights-type", FOR_COUNT},
    [WEIGHTS_COLUMN] = {"--weights-column", FOR_COUNT},
    [BINS] = {"--bins", FOR_COUNT | FOR(EXPOSURE)},
    [RANGE] = {"--range", FOR_COUNT | FOR(EXPOSURE) | FOR(SCOPE)},
    [EDGES] = {"--edges", FOR_COUNT},
    [SELECT] = {"--select", FOR_COUNT},
    [ROI] = {"--roi", FOR_PICTURES},
    [TILES] = {"--tiles", FOR_COUNT | FOR(CLAHE)},
    [QUANTILES] = {"--quantiles", FOR_COUNT},
    [COEFFICIENTS] = {"--coefficients", FOR_PICTURES},
    [TRANSFER] = {"--transfer", FOR_COUNT | FOR(EXPOSURE)},
    [PERCENTILES] = {"--percentiles", FOR(EXPOSURE) | FOR(LEVELS)},
    [LIMITS] = {"--limits", FOR(EXPOSURE)},
    [COMPENSATION] = {"--compensation", FOR(EXPOSURE)},
    [CLIP] = {"--clip", FOR(CLAHE)},
    [TO] = {"--to", FOR(MATCH)},
    [KIND] = {"--kind", FOR(SCOPE)},
    [STRATEGY] = {"--strategy", FOR_COUNT | FOR_BENCH},
    [DEVICE] = {"--device", FOR_PICTURES | FOR_BENCH | FOR(SELFTEST) | FOR(TUNE)},
    [PROFILE] = {"--profile", FOR_PICTURES | FOR_BENCH | FOR(SELFTEST)},
    [FORMAT] = {"--format", FOR_COUNT | FOR(EXPOSURE) | FOR_BENCH},
    [O] = {"-o", FOR_COUNT | FOR(TUNE)},
    [OUTPUT] = {"--output", FOR_COUNT | FOR(TUNE)},
    [PLOT] = {"--plot", FOR_COUNT},
    [SIZE] = {"--size", FOR_BENCH | FOR(SELFTEST)},
    [RUNS] = {"--runs", FOR_BENCH},
    [ONLY] = {"--only", FOR_BENCH},
    [ALSO] = {"--also", FOR_BENCH},
    [PHOTO] = {"--photo", FOR_BENCH},
    [PHOTO16] = {"--photo16", FOR_BENCH},
    [PEER] = {"--peer", FOR_BENCH},
};

static void apply_switch(enum flag flag, struct options *options)
{
    static const uint32_t of_desc[TYPE] = {
        [LOG] = VKHIST_LOG,       [CLOSED] = VKHIST_CLOSED,
        [CLAMP] = VKHIST_CLAMP,   [JOINT] = VKHIST_JOINT,
        [STATS] = VKHIST_STATS,   [STOPS] = VKHIST_LOG,
        [LINEAR] = VKHIST_LINEAR, [SKIP_TRANSPARENT] = VKHIST_SKIP_TRANSPARENT};
    options->flags |= of_desc[flag];
    options->batch = options->batch || flag == BATCH;
    options->cumulative = options->cumulative || flag == CUMULATIVE;
    options->adds_luma = options->adds_luma || flag == LUMA;
    options->in_stops = options->in_stops || flag == STOPS;
}

static bool apply_to_input(enum flag flag, const char *text, struct options *options)
{
    const char *name = flags[flag].name;
    struct read_as *as = &options->input_as;
    switch (flag) {
    case TYPE:
    case WEIGHTS_TYPE:
        return parse_type(name, text, flag == TYPE ? as : &options->weights_as);
    case CHANNELS:
        return parse_small(name, text, 1, VKHIST_MAX_CHANNELS, &as->channels);
    case WIDTH:
        return parse_number(name, text, 1, UINT32_MAX, &as->width);
    case COLUMN:
        return parse_column(name, text, VKHIST_MAX_CHANNELS, as);
    case WEIGHTS_COLUMN:
        return parse_column(name, text, 1, &options->weights_as);
    case DELIMITER:
        return parse_delimiter(text, &as->delimiter);
    case DECIMAL:
        return parse_decimal(text, &as->decimal);
    default:
        *(flag == MASK ? &options->mask : &options->weights) = text;
        return true;
    }
}

static bool apply_to_bins(enum flag flag, char *text, struct options *options)
{
    switch (flag) {
    case BINS:
        return parse_bins(text, options);
    case RANGE:
        return parse_ranges(text, options);
    case EDGES:
        return parse_edges(text, options);
    case SELECT:
        return split("--select", text, ",", 1, VKHIST_MAX_CHANNELS, "up to 4 channels", options->select,
                     &options->selected);
    case ROI:
        return parse_roi(text, options);
    case TILES:
        return parse_tiles(text, options);
    default:
        return parse_quantiles(text, options);
    }
}

static bool apply_to_pictures(enum flag flag, char *text, struct options *options)
{
    switch (flag) {
    case COEFFICIENTS:
        return parse_coefficients(text, options);
    case TRANSFER:
        return parse_transfer(text, options);
    case PERCENTILES:
        return parse_percentiles(text, options);
    case LIMITS:
        return parse_limits(text, options);
    case COMPENSATION:
        return parse_compensation(text, options);
    case CLIP:
        return parse_clip(text, options);
    case KIND:
        return parse_scope(text, options);
    default:
        options->target = text;
        return true;
    }
}

static bool apply(enum flag flag, char *text, struct options *options)
{
    const char *name = flags[flag].name;
    switch (flag) {
    case STRATEGY:
        return parse_strategy(name, text, strlen(text), &options->strategy);
    case ALSO:
        return parse_also(text, options);
    case DEVICE:
        return parse_device(text, options);
    case FORMAT:
        return parse_format(text, options);
    case SIZE:
        return parse_number(name, text, 1 << 16, UINT64_C(1) << 31, &options->size);
    case RUNS:
        return parse_small(name, text, 1, MAX_RUNS, &options->runs);
    case O:
    case OUTPUT:
        options->output = text;
        break;
    case PROFILE:
        options->profile_path = text;
        break;
    case PLOT:
        options->plot = text;
        break;
    case ONLY:
        options->only = text;
        break;
    case PHOTO:
    case PHOTO16:
        options->photos[flag == PHOTO ? VKHIST_U8 : VKHIST_U16] = text;
        break;
    case PEER:
        options->peer = text;
        break;
    default:
        return flag < BINS           ? apply_to_input(flag, text, options)
               : flag < COEFFICIENTS ? apply_to_bins(flag, text, options)
                                     : apply_to_pictures(flag, text, options);
    }
    return true;
}

/* Takes the flag at argv[*at], as "--flag value" or "--flag=value". */
static bool parse_flag(int argc, char **argv, int *at, struct options *options)
{
    char *word = argv[*at];
    size_t length = strcspn(word, "=");
    for (size_t flag = 0; flag < COUNT_OF(flags); flag++) {
        const char *name = flags[flag].name;
        if (strlen(name) != length || strncmp(name, word, length) != 0)
            continue;
        if (!(flags[flag].commands >> options->command & 1))
            return FAILED("%s: not a flag of 'vkhist %s'", name, command_names[options->command]);
        if (flag < TYPE) {
            apply_switch((enum flag)flag, options);
            return !word[length] || FAILED("%s: takes no value", name);
        }
        char *value = word[length] ? word + length + 1 : ++*at < argc ? argv[*at] : NULL;
        return value && *value ? apply((enum flag)flag, value, options) : FAILED("%s: needs a value", name);
    }
    return FAILED("%s: unknown flag; see vkhist --help", word);
}

static enum format format_of_name(const char *path)
{
    for (int format = FORMAT_CSV; path && format <= FORMAT_NPY; format++) {
        if (has_extension(path, format_names[format]))
            return (enum format)format;
    }
    return FORMAT_TEXT;
}

static bool check_count(struct options *options)
{
    if (options->file_count == 0)
        return FAILED("no input file; see vkhist --help");
    if (!options->weights && (options->weights_as.has_type || options->weights_as.column_count))
        return FAILED("--weights-type and --weights-column need --weights FILE");
    if (options->format == FORMAT_NPY &&
        (options->flags & VKHIST_STATS || options->quantiles.count || options->cumulative))
        return FAILED("--format npy: has no place for --stats, --quantiles or --cumulative; use json or csv");
    options->weights_as.delimiter = options->input_as.delimiter;
    options->weights_as.decimal = options->input_as.decimal;
    int from_stdin = is_standard(options->mask) + is_standard(options->weights);
    for (int i = 0; i < options->file_count; i++)
        from_stdin += is_standard(options->files[i]);
    if (from_stdin > 1)
        return FAILED("-: standard input can be read only once");
    if (options->format == FORMAT_NPY && !options->output && isatty(STDOUT_FILENO))
        return FAILED("--format npy: binary output needs -o FILE or a pipe");
    if (options->plot && !has_extension(options->plot, "svg"))
        return FAILED("--plot: the plot is SVG, so '%s' must end in .svg", options->plot);
    return add_luma(options) && convert_stops(options) && check_bins(options);
}

static bool check_whole(struct options *options)
{
    if (options->format == FORMAT_UNSET)
        options->format = format_of_name(options->output);
    if (is_standard(options->output))
        options->output = NULL;
    if (options->command == COMMAND_COUNT)
        return check_count(options);
    if (options->command >= COMMAND_EXPOSURE)
        return check_picture_command(options, command_names[options->command]);
    if (options->file_count != 0)
        return FAILED("%s: 'vkhist %s' takes no file", options->files[0], command_names[options->command]);
    if (options->command == COMMAND_BENCH && options->format != FORMAT_TEXT && options->format != FORMAT_CSV)
        return FAILED("--format: 'vkhist bench' writes text or csv");
    return options->device.pick != VKHIST_PICK_CPU ||
           FAILED("--device: 'vkhist %s' needs a Vulkan device", command_names[options->command]);
}

bool options_parse(int argc, char **argv, struct options *options)
{
    *options =
        (struct options){.files = argv,
                         .device = *VKHIST_OPTIONS(.pick = VKHIST_PICK_BEST),
                         .input_as = {.type_flag = "--type", .column_flag = "--column"},
                         .weights_as = {.type_flag = "--weights-type", .column_flag = "--weights-column"}};
    int command = argc > 1 ? find_name(command_names, COUNT_OF(command_names), argv[1]) : -1;
    options->command = command < 0 ? COMMAND_COUNT : (enum command)command;
    bool only_files = false;
    for (int at = command < 0 ? 1 : 2; at < argc; at++) {
        char *word = argv[at];
        if (only_files || word[0] != '-' || !word[1]) {
            options->files[options->file_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            options->command = COMMAND_HELP;
            return true;
        } else if (strcmp(word, "--version") == 0) {
            options->command = COMMAND_VERSION;
            return true;
        } else if (!parse_flag(argc, argv, &at, options)) {
            return false;
        }
    }
    return check_whole(options);
}

void options_free(struct options *options)
{
    for (size_t i = 0; i < COUNT_OF(options->edges); i++)
        free(options->edges[i].values);
    free(options->quantiles.values);
}
