#include "write/output.h"

#include "common/report.h"
#include "write/file.h"

#define MAX_PLOTTED 256

bool outputs_are_distinct(const struct options *options)
{
    for (int i = -2; i < options->file_count; i++) {
        const char *input = i == -2 ? options->mask : i == -1 ? options->weights : options->files[i];
        if (same_file(input, options->output))
            return FAILED("-o: %s is also an input", options->output);
        if (same_file(input, options->plot))
            return FAILED("--plot: %s is also an input", options->plot);
    }
    return !same_file(options->output, options->plot) ||
           FAILED("--plot: %s is also the file of -o", options->plot);
}

bool outputs_can_show(const struct options *options, const struct histograms *result)
{
    return !options->plot || result->count <= MAX_PLOTTED ||
           FAILED("--plot: there are %zu histograms, and a plot's limit is %d", result->count, MAX_PLOTTED);
}

static bool write_one(struct output *output, writer *write, const struct histograms *result)
{
    FILE *to = output_open(output);
    if (to)
        write(to, result);
    return to && output_close(output, to);
}

bool outputs_write(const struct options *options, const struct histograms *result)
{
    static writer *const writers[] = {[FORMAT_TEXT] = write_text,
                                      [FORMAT_CSV] = write_csv,
                                      [FORMAT_JSON] = write_json,
                                      [FORMAT_NPY] = write_npy};
    struct output counts = {.name = options->output};
    struct output plot = {.name = options->plot};
    /* Standard output first: a reader that closes the pipe ends us, and must not leave a temporary behind. */
    bool good = write_one(&counts, writers[options->format], result) &&
                (!plot.name || write_one(&plot, write_svg, result));
    const vkhist_outside outside = total_outside(result);
    good = output_commit(&counts, output_commit(&plot, good));
    if (good && options->format == FORMAT_NPY && (outside.below || outside.above || outside.nan))
        report("some samples fell outside the range; .npy has no place for their counts, which csv and json "
               "give");
    return good;
}
