#include "options.h"

#include "report.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define FOR_COUNT (1U << COMMAND_COUNT)
#define FOR_BENCH (1U << COMMAND_BENCH)

static const char *const command_names[] = {"count", "devices", "bench"};
static const char *const type_names[] = {[VKHIST_U8] = "u8", [VKHIST_U16] = "u16", [VKHIST_U32] = "u32"};
static const char *const format_names[] = {
    [FORMAT_TEXT] = "text", [FORMAT_CSV] = "csv", [FORMAT_JSON] = "json", [FORMAT_NPY] = "npy"};

const char *type_name(vkhist_type type)
{
    return type_names[type];
}

uint32_t type_size(vkhist_type type)
{
    static const uint32_t sizes[] = {[VKHIST_U8] = 1, [VKHIST_U16] = 2, [VKHIST_U32] = 4};
    return sizes[type];
}

bool host_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

/* Returns the index of `text` among `names`, or -1. */
static int find_name(const char *const *names, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++) {
        if (names[i] && strcasecmp(names[i], text) == 0)
            return (int)i;
    }
    return -1;
}

/* A whole number, optionally with K, M or G for a power of 1024. */
static bool parse_number(const char *flag, const char *text, uint64_t lowest, uint64_t highest,
                         uint64_t *number)
{
    static const char units[] = "KMG";
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    long shift = unit ? 10 * (unit - units + 1) : 0;
    if (!isdigit((unsigned char)*text) || errno != 0 || end[unit ? 1 : 0] || value > highest >> shift ||
        value << shift < lowest)
        return FAILED("%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, flag, text, lowest,
                      highest);
    *number = value << shift;
    return true;
}

static bool parse_small(const char *flag, const char *text, uint32_t lowest, uint32_t highest,
                        uint32_t *number)
{
    uint64_t wide = 0;
    bool parsed = parse_number(flag, text, lowest, highest, &wide);
    *number = (uint32_t)wide;
    return parsed;
}

static bool parse_range(const char *text, struct options *options)
{
    char *colon = NULL;
    char *end = NULL;
    options->lo = strtod(text, &colon);
    if (*colon == ':')
        options->hi = strtod(colon + 1, &end);
    if (colon == text || !end || end == colon + 1 || *end || !isfinite(options->lo) || !isfinite(options->hi))
        return FAILED("--range: '%s' is not LO:HI, two finite numbers", text);
    return options->lo < options->hi || FAILED("--range: in '%s', LO must be below HI", text);
}

static bool parse_type(const char *text, struct options *options)
{
    int index = find_name(type_names, COUNT_OF(type_names), text);
    if (index < 0)
        return FAILED("--type: '%s' is not u8, u16 or u32", text);
    options->has_type = true;
    options->type = (vkhist_type)index;
    return true;
}

static bool parse_format(const char *text, struct options *options)
{
    int index = find_name(format_names, COUNT_OF(format_names), text);
    if (index < 0)
        return FAILED("--format: '%s' is not text, csv, json or npy", text);
    options->format = (enum format)index;
    return true;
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

enum flag {
    BINS,
    RANGE,
    TYPE,
    CHANNELS,
    STRATEGY,
    DEVICE,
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
    [BINS] = {"--bins", FOR_COUNT},
    [RANGE] = {"--range", FOR_COUNT},
    [TYPE] = {"--type", FOR_COUNT},
    [CHANNELS] = {"--channels", FOR_COUNT},
    [STRATEGY] = {"--strategy", FOR_COUNT | FOR_BENCH},
    [DEVICE] = {"--device", FOR_COUNT | FOR_BENCH},
    [FORMAT] = {"--format", FOR_COUNT | FOR_BENCH},
    [O] = {"-o", FOR_COUNT},
    [OUTPUT] = {"--output", FOR_COUNT},
    [PLOT] = {"--plot", FOR_COUNT},
    [SIZE] = {"--size", FOR_BENCH},
    [RUNS] = {"--runs", FOR_BENCH},
    [ONLY] = {"--only", FOR_BENCH},
    [ALSO] = {"--also", FOR_BENCH},
    [PHOTO] = {"--photo", FOR_BENCH},
    [PHOTO16] = {"--photo16", FOR_BENCH},
    [PEER] = {"--peer", FOR_BENCH},
};

static bool apply(enum flag flag, const char *text, struct options *options)
{
    const char *name = flags[flag].name;
    switch (flag) {
    case BINS:
        return parse_small(name, text, 1, VKHIST_MAX_BINS, &options->bins);
    case RANGE:
        return parse_range(text, options);
    case TYPE:
        return parse_type(text, options);
    case CHANNELS:
        return parse_small(name, text, 1, VKHIST_MAX_CHANNELS, &options->channels);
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
    }
    return true;
}

/* Takes the flag at argv[*at], as "--flag value" or "--flag=value". */
static bool parse_flag(int argc, char **argv, int *at, struct options *options)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    for (size_t flag = 0; flag < COUNT_OF(flags); flag++) {
        const char *name = flags[flag].name;
        if (strlen(name) != length || strncmp(name, word, length) != 0)
            continue;
        if (!(flags[flag].commands >> options->command & 1))
            return FAILED("%s: not a flag of 'vkhist %s'", name, command_names[options->command]);
        const char *value = word[length] ? word + length + 1 : ++*at < argc ? argv[*at] : "";
        return *value ? apply((enum flag)flag, value, options) : FAILED("%s: needs a value", name);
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
    int from_stdin = 0;
    for (int i = 0; i < options->file_count; i++)
        from_stdin += strcmp(options->files[i], "-") == 0;
    if (from_stdin > 1)
        return FAILED("-: standard input can be read only once");
    if (options->output && strcmp(options->output, "-") == 0)
        options->output = NULL;
    if (options->format == FORMAT_NPY && !options->output && isatty(STDOUT_FILENO))
        return FAILED("--format npy: binary output needs -o FILE or a pipe");
    if (options->plot && !has_extension(options->plot, "svg"))
        return FAILED("--plot: the plot is SVG, so '%s' must end in .svg", options->plot);
    return true;
}

static bool check_whole(struct options *options)
{
    if (options->format == FORMAT_UNSET)
        options->format = format_of_name(options->output);
    if (options->command == COMMAND_COUNT)
        return check_count(options);
    if (options->file_count != 0)
        return FAILED("%s: 'vkhist %s' takes no file", options->files[0], command_names[options->command]);
    if (options->format != FORMAT_TEXT && options->format != FORMAT_CSV)
        return FAILED("--format: 'vkhist bench' writes text or csv");
    return options->device.pick != VKHIST_PICK_CPU ||
           FAILED("--device: 'vkhist bench' needs a Vulkan device");
}

bool options_parse(int argc, char **argv, struct options *options)
{
    *options = (struct options){.files = argv, .device = *VKHIST_OPTIONS(.pick = VKHIST_PICK_BEST)};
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
