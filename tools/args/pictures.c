#include "args/pictures.h"

#include "args/values.h"
#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_COMPENSATION 64

static bool parse_real(const char *flag, const char *text, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    return (end != text && !*end && !isnan(*number)) || FAILED("%s: '%s' is not a number", flag, text);
}

static bool parse_pair(const char *flag, char *text, const char *form, vkhist_range *pair)
{
    char *parts[2];
    uint32_t count = 0;
    return split(flag, text, ",:", 2, 2, form, parts, &count) && parse_real(flag, parts[0], &pair->lo) &&
           parse_real(flag, parts[1], &pair->hi);
}

bool parse_coefficients(char *text, struct options *options)
{
    static const char *const names[] = {"709", "601", "2020", "bt709", "bt601", "bt2020"};
    const int standard = find_name(names, COUNT_OF(names), text);
    memset(options->coefficients, 0, sizeof options->coefficients);
    options->luma = standard < 0 ? VKHIST_BT709 : (vkhist_luma)(standard % 3);
    if (standard >= 0)
        return true;
    char *parts[3];
    uint32_t count = 0;
    bool parsed = split("--coefficients", text, ",", 3, 3, "601, 709, 2020 or R,G,B", parts, &count);
    double size = 0;
    for (uint32_t i = 0; parsed && i < count; i++) {
        double weight = 0;
        parsed = parse_real("--coefficients", parts[i], &weight);
        options->coefficients[i] = (float)weight;
        size += fabsf(options->coefficients[i]);
    }
    return parsed &&
           ((size > 0 && isfinite(size)) || FAILED("--coefficients: must be finite, and not all 0"));
}

bool parse_transfer(const char *text, struct options *options)
{
    static const char *const names[] = {"srgb", "linear"};
    int index = 0;
    const bool parsed = parse_name("--transfer", text, names, COUNT_OF(names), "srgb or linear", &index);
    options->is_linear = index == 1;
    return parsed;
}

bool parse_percentiles(char *text, struct options *options)
{
    const vkhist_range *pair = &options->percentiles;
    return parse_pair("--percentiles", text, "LOW,HIGH", &options->percentiles) &&
           ((pair->lo >= 0 && pair->lo < pair->hi && pair->hi <= 100) ||
            FAILED("--percentiles: %g and %g must rise, from 0 to 100 at most", pair->lo, pair->hi));
}

bool parse_limits(char *text, struct options *options)
{
    const vkhist_range *pair = &options->limits;
    return parse_pair("--limits", text, "DARKEST:BRIGHTEST", &options->limits) &&
           (pair->lo < pair->hi || FAILED("--limits: %g must be below %g", pair->lo, pair->hi));
}

bool parse_compensation(const char *text, struct options *options)
{
    return parse_real("--compensation", text, &options->compensation) &&
           (fabs(options->compensation) <= MAX_COMPENSATION ||
            FAILED("--compensation: %s is not from -%d to %d", text, MAX_COMPENSATION, MAX_COMPENSATION));
}

/* As in OpenCV, 0 is no limit. */
bool parse_clip(const char *text, struct options *options)
{
    if (!parse_real("--clip", text, &options->clip))
        return false;
    options->clip = options->clip == 0 ? INFINITY : options->clip;
    return options->clip > 0 || FAILED("--clip: %s is negative", text);
}

bool parse_scope(const char *text, struct options *options)
{
    static const char *const names[] = {"waveform", "parade", "vectorscope"};
    int index = 0;
    const bool parsed =
        parse_name("--kind", text, names, COUNT_OF(names), "waveform, parade or vectorscope", &index);
    options->scope = parsed ? (enum scope)index : SCOPE_WAVEFORM;
    return parsed;
}

bool check_picture_command(const struct options *options, const char *command)
{
    const int most = options->command == COMMAND_EXPOSURE ? 1 : 2;
    const int least = options->command == COMMAND_THRESHOLD ? 1 : most;
    if (options->file_count < least || options->file_count > most)
        return FAILED("'vkhist %s' takes %s", command,
                      most == 1    ? "one file"
                      : least == 1 ? "IN [OUT.png]"
                                   : "IN OUT.png");
    if (options->command == COMMAND_MATCH && !options->target)
        return FAILED("'vkhist match' needs --to PICTURE");
    if (is_standard(options->files[0]) && (is_standard(options->target) || is_standard(options->weights)))
        return FAILED("-: standard input can be read only once");
    if (options->format != FORMAT_TEXT && options->format != FORMAT_JSON)
        return FAILED("--format: 'vkhist %s' writes text or json", command);
    if (options->bins_given > 1 || options->ranges_given > 1 ||
        (options->ranges_given && options->ranges[0].lo == options->ranges[0].hi))
        return FAILED("--bins and --range of 'vkhist %s' take one value each, and not auto", command);
    if (options->file_count == 1)
        return true;
    const char *output = options->files[1];
    if (is_standard(output))
        return !isatty(STDOUT_FILENO) || FAILED("-: a picture needs a file or a pipe");
    return has_extension(output, "png") || FAILED("%s: the output is PNG, so it must end in .png", output);
}
