#include "write/output.h"

#include "common/report.h"
#include "write/file.h"
#include "write/target.h"

#include <inttypes.h>

#define MAX_PLOTTED 256

bool spares_the_inputs(const struct options *options, int input_files, const char *flag, const char *output)
{
    const char *const flagged[] = {options->mask, options->weights, options->target, options->profile_path};
    for (size_t i = 0; i < COUNT_OF(flagged) + (size_t)input_files; i++) {
        if (is_also_input(output, i < COUNT_OF(flagged) ? flagged[i] : options->files[i - COUNT_OF(flagged)]))
            return FAILED("%s: %s is also an input", flag, output);
    }
    return true;
}

bool outputs_are_distinct(const struct options *options)
{
    return spares_the_inputs(options, options->file_count, "-o", options->output) &&
           spares_the_inputs(options, options->file_count, "--plot", options->plot) &&
           (!options->plot || !are_one_output(options->output, options->plot) ||
            FAILED("--plot: %s is also %s", options->plot,
                   options->output ? "the file of -o" : "standard output"));
}

bool outputs_can_show(const struct options *options, const struct histograms *result)
{
    if (options->overlays && result->own_axes)
        return FAILED("--overlay: the channels have bins of their own; give them one --range");
    return !options->plot || result->count <= MAX_PLOTTED ||
           FAILED("--plot: there are %zu histograms, and a plot's limit is %d", result->count, MAX_PLOTTED);
}

writer *writer_of(enum format format)
{
    static writer *const writers[] = {[FORMAT_TEXT] = write_text,
                                      [FORMAT_CSV] = write_csv,
                                      [FORMAT_JSON] = write_json,
                                      [FORMAT_NPY] = write_npy};
    return writers[format];
}

bool warn_of_losses(const struct histograms *result)
{
    if (result->options->format != FORMAT_NPY)
        return false;
    const vkhist_outside outside = total_outside(result);
    const bool has_outside = outside.below || outside.above || outside.nan;
    if (has_outside)
        report("some samples fell outside the range; .npy has no place for their counts, which csv and json "
               "give");
    uint64_t missing = 0;
    for (size_t i = 0; i < result->count; i++)
        missing += result->missing[i];
    if (missing != 0)
        report("%" PRIu64 " samples are missing (nodata), and left out", missing);
    return has_outside || missing != 0;
}

bool outputs_write(const struct options *options, const struct histograms *result)
{
    const struct output outputs[] = {{options->output, writer_of(options->format), result},
                                     {options->plot, write_svg, result}};
    if (!write_outputs(outputs, options->plot ? 2 : 1))
        return false;
    warn_of_losses(result);
    return true;
}
