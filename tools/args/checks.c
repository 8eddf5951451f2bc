#include "args/checks.h"

#include "args/flags.h"
#include "common/paths.h"
#include "common/report.h"

#include <math.h>
#include <unistd.h>

#define MAX_STOPS 1000

static enum format format_of_path(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    const int format = dot ? find_name(format_names(), dot + 1) : -1;
    return format < 0 ? FORMAT_TEXT : (enum format)format;
}

/* -o never gets a picture, so such a name is a slip that could cost one. */
static bool check_output_name(const char *path)
{
    static const char *const pictures[] = {"png",  "apng", "jpg",  "jpeg", "jpe", "jfif", "mpo",
                                           "tif",  "tiff", "exr",  "svg",  "gif", "bmp",  "webp",
                                           "avif", "heic", "heif", "jxl",  "jp2", "psd",  "dng",
                                           "tga",  "hdr",  "pbm",  "pgm",  "ppm", "pnm",  NULL};
    return !path || !has_any_extension(path, pictures) ||
           FAILED("-o: %s is a picture's name, and the output is no picture; --plot draws counts as SVG",
                  path);
}

bool check_options(struct options *options)
{
    const struct command *command = options->command;
    if (options->format == FORMAT_UNSET)
        options->format = format_of_path(options->output);
    if (is_standard(options->output))
        options->output = NULL;
    if (options->file_count != 0 && command->max_files == 0)
        return FAILED("%s: 'vkhist %s' takes no file", options->files[0], command->name);
    if (options->file_count < command->min_files || options->file_count > command->max_files)
        return FAILED("'vkhist %s' takes %s", command->name,
                      command->max_files == 1 ? "one file" : command->operands);
    return check_output_name(options->output) && command->check(options);
}

/* The inputs are the first so many files, and those that flags name. */
static bool check_standard_input(const struct options *options, int input_files)
{
    int readers = is_standard(options->mask) + is_standard(options->weights) + is_standard(options->target);
    for (int i = 0; i < input_files; i++)
        readers += is_standard(options->files[i]);
    return readers <= 1 || FAILED("-: standard input can be read only once");
}

/* --luma is short for "luma" at the end of --select. */
static bool add_luma(struct options *options)
{
    if (!options->adds_luma)
        return true;
    if (options->selected == VKHIST_MAX_CHANNELS)
        return FAILED("--luma: --select names %d channels already, which is the limit", VKHIST_MAX_CHANNELS);
    options->select[options->selected++] = "luma";
    return true;
}

/* --stops is short for --log, with 2 to the power of each bound. */
static bool convert_stops(struct options *options)
{
    if (!options->in_stops)
        return true;
    options->flags |= VKHIST_LOG;
    for (uint32_t i = 0; i < options->ranges_given; i++) {
        vkhist_range *range = &options->ranges[i];
        if (fmax(-range->lo, range->hi) > MAX_STOPS)
            return FAILED("--stops: the range must be within -%d:%d", MAX_STOPS, MAX_STOPS);
        if (range->lo != range->hi)
            *range = (vkhist_range){exp2(range->lo), exp2(range->hi)};
    }
    return true;
}

static bool check_bins(const struct options *options)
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

static bool check_what_is_counted(const struct options *options)
{
    if (options->mosaic.colours && (options->selected || options->flags & VKHIST_JOINT))
        return FAILED("--mosaic: cannot go with --select, --luma or --joint");
    if (options->each && (options->plot || options->format == FORMAT_NPY))
        return FAILED("--each: writes text, csv or json, and no --plot");
    if ((options->has_log_counts || options->overlays) && !options->plot)
        return FAILED("--log-counts and --overlay need --plot FILE.svg");
    return !options->overlays || !(options->flags & VKHIST_JOINT) ||
           FAILED("--overlay: cannot go with --joint");
}

bool check_count(struct options *options)
{
    if (options->file_count == 0)
        return FAILED("no input file; see vkhist --help");
    if (!options->weights && (options->weights_as.has_type || options->weights_as.column_count))
        return FAILED("--weights-type and --weights-column need --weights FILE");
    if (options->format == FORMAT_NPY &&
        (options->flags & VKHIST_STATS || options->quantiles.count || options->cumulative))
        return FAILED("--format npy: has no place for --stats, --quantiles or --cumulative; use json or csv");
    if (options->format == FORMAT_NPY && !options->output && isatty(STDOUT_FILENO))
        return FAILED("--format npy: binary output needs -o FILE or a pipe");
    if (options->plot && !has_extension(options->plot, "svg"))
        return FAILED("--plot: the plot is SVG, so '%s' must end in .svg", options->plot);
    options->input_as.needs_shape = options->roi.width || options->tile_columns || options->batch ||
                                    options->mask || options->weights || options->mosaic.colours;
    options->input_as.takes_video = true;
    options->weights_as.delimiter = options->input_as.delimiter;
    options->weights_as.encoding = options->input_as.encoding;
    options->weights_as.decimal = options->input_as.decimal;
    return check_standard_input(options, options->file_count) && add_luma(options) &&
           convert_stops(options) && check_bins(options) && check_what_is_counted(options);
}

static bool check_picture_output(const char *path)
{
    if (is_standard(path))
        return !isatty(STDOUT_FILENO) || FAILED("-: a picture needs a file or a pipe");
    return picture_format_of(path) != NO_PICTURE ||
           FAILED("%s: the output is PNG, JPEG or TIFF, so it must end in .png, .jpg or .tif", path);
}

bool check_picture(struct options *options)
{
    const char *name = options->command->name;
    if (options->command->operation == VKHIST_MATCH && !options->target)
        return FAILED("'vkhist match' needs --to PICTURE");
    if (options->format != FORMAT_TEXT && options->format != FORMAT_JSON)
        return FAILED("--format: 'vkhist %s' writes text or json", name);
    if (options->bins_given > 1 || options->ranges_given > 1)
        return FAILED("--bins and --range of 'vkhist %s' take one value each", name);
    if (options->command->operation == VKHIST_EXPOSURE && options->ranges_given &&
        options->ranges[0].lo == options->ranges[0].hi)
        return FAILED("--range of 'vkhist exposure' is in stops, and not auto");
    if (options->keeps_transparent && options->flags & VKHIST_SKIP_TRANSPARENT)
        return FAILED("--keep-transparent: cannot go with --skip-transparent");
    options->input_as.takes_video = options->command->flags & (FOR_EXPOSURE | FOR_SCOPE);
    /* The other corrections fill the range whatever the depth is. */
    options->input_as.finds_bits =
        options->command->operation == VKHIST_CLAHE && options->input_as.bits == 0 && !options->ranges_given;
    return check_standard_input(options, 1) &&
           (options->file_count == 1 || check_picture_output(options->files[1]));
}

bool check_gpu(struct options *options)
{
    return options->device.pick != VKHIST_PICK_CPU ||
           FAILED("%s: 'vkhist %s' needs a Vulkan device", options->device_flag, options->command->name);
}

bool check_bench(struct options *options)
{
    if (options->format != FORMAT_TEXT && options->format != FORMAT_CSV)
        return FAILED("--format: 'vkhist bench' writes text or csv");
    return check_gpu(options);
}
