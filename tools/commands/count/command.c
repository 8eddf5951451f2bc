/* vkhist count: the files together, or each by itself. */
#include "commands/commands.h"
#include "commands/count/job.h"
#include "write/output.h"

#include <stdlib.h>

static enum exit_code count_together(struct job *job)
{
    const struct options *options = job->options;
    bool done = count_begin(job);
    const bool is_clip = done && options->batch && job->files->kept->ycbcr;
    done = done && (is_clip ? count_prepare(job) && count_clip(job, job->files->kept) : count_files(job));
    count_end(job);
    done = done && (is_clip || (histograms_finish(&job->result) && outputs_write(options, &job->result)));
    histograms_free(&job->result);
    return done ? EXIT_DONE : EXIT_FAILED;
}

enum exit_code command_count(const struct options *options)
{
    if (!outputs_are_distinct(options))
        return EXIT_USAGE;
    struct job job = {.options = options};
    vkhist_facts facts;
    job.result.device = facts.name;
    const bool is_ready = is_writable(options->output) && is_writable(options->plot) &&
                          open_device(options, &job.context, &facts);
    const enum exit_code code = !is_ready       ? EXIT_FAILED
                                : options->each ? count_each(&job)
                                                : count_together(&job);
    if (code == EXIT_DONE)
        report_fallback(options, &facts);
    free(job.mask.values);
    free(job.weights.values);
    vkhist_destroy(job.context);
    return code;
}
