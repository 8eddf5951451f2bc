/* Passes over the files: for their range if that is automatic, for their counts, and for their quantiles
 * until those are known. */
#include "commands/count/job.h"
#include "read/read.h"

static void drop_file(struct file *file)
{
    if (file->kept)
        source_close(file->kept);
    free(file->kept);
    file->kept = NULL;
}

/* NULL if it fails. */
static struct source *open_file(struct job *job, int index)
{
    struct file *file = &job->files[index];
    struct source *source = file->kept = calloc(1, sizeof *source);
    if (!(source ? source_open(source, job->options->files[index], &job->options->input_as)
                 : FAILED("out of memory")))
        return NULL;
    file->size = file->size ? file->size : source->input.size;
    if (file->size == source->input.size)
        return source;
    report("%s: changed size while it was read", source->input.name);
    return NULL;
}

/* The first file's window is that of the mask and the weights too. */
static bool fit_mask_and_weights(struct job *job, const struct source *source)
{
    const struct options *options = job->options;
    const bool fit =
        (!options->mask || job->mask.values || mask_open(&job->mask, options, source)) &&
        (!options->weights || job->weights.values || weights_open(&job->weights, options, source)) &&
        shapes_match(&job->mask, source) && shapes_match(&job->weights, source);
    job->result.weights = weights_type(&job->weights);
    return fit;
}

/* With no pass, it only joins the file to the others. `is_last` says that no pass can follow. A later one
 * opens the file again, unless it is the only one or a pipe. */
static bool take_file(struct job *job, int index, const struct pass *pass, bool is_last)
{
    struct file *file = &job->files[index];
    struct source *source = file->kept ? file->kept : open_file(job, index);
    if (!source)
        return false;
    const bool keeps = !is_last && (job->options->file_count == 1 || source->input.is_pipe);
    const bool rewinds = pass && (keeps || source->delivered != 0);
    struct request request;
    const bool taken = request_open(&request, job, source) && fit_mask_and_weights(job, source) &&
                       join(job, &request) && (!rewinds || source_rewind(source)) &&
                       (!pass || feed(job, &request, index, pass));
    request_close(&request);
    if (!keeps && (pass || index != 0))
        drop_file(file);
    return taken;
}

static bool run_pass(struct job *job, const struct pass *pass)
{
    const bool is_last = !pass->range_stats && !quantiles_need_more_passes(&job->quantiles);
    bool passed = true;
    for (int i = 0; passed && i < job->options->file_count; i++)
        passed = take_file(job, i, pass, is_last);
    return passed && quantiles_end_pass(&job->quantiles);
}

/* Quantiles need to know the type of every file from the start. */
bool count_begin(struct job *job)
{
    const struct options *options = job->options;
    job->files = calloc((size_t)options->file_count, sizeof *job->files);
    bool begun = (job->files || FAILED("out of memory")) && take_file(job, 0, NULL, false);
    for (int i = 1; begun && options->quantiles.count && i < options->file_count; i++)
        begun = take_file(job, i, NULL, false);
    return begun;
}

static bool begin_quantiles(struct job *job)
{
    const struct options *options = job->options;
    const bool comes_in_small_calls =
        !job->has_pipe && job->cell_pixels != 0 && (options->tile_columns || options->file_count > 1);
    return quantiles_begin(&job->quantiles, &job->result,
                           comes_in_small_calls ? job->cell_pixels + LEAST_QUANTILE_PARTS : UINT64_MAX);
}

bool count_prepare(struct job *job)
{
    const struct pass pass = {.range_stats = calloc(job->result.channels, sizeof(vkhist_stats))};
    const bool found = (pass.range_stats || FAILED("out of memory")) &&
                       (!job->result.automatic || run_pass(job, &pass)) && settle_bins(job, pass.range_stats);
    free(pass.range_stats);
    return found && histograms_allocate(&job->result);
}

bool count_files(struct job *job)
{
    bool counted =
        begin_quantiles(job) && count_prepare(job) && run_pass(job, &(struct pass){.counts = true});
    while (counted && job->quantiles.is_refining)
        counted = run_pass(job, &(struct pass){0});
    progress_clear();
    return counted && quantiles_finish(&job->quantiles);
}

void count_end(struct job *job)
{
    for (int i = 0; job->files && i < job->options->file_count; i++)
        drop_file(&job->files[i]);
    free(job->files);
    free(job->first.axes);
    free(job->piece_mask.bytes);
    free(job->piece_weights.bytes);
    free(job->visible_mask.bytes);
    free(job->channel_mask.bytes);
    free(job->colour_mask.bytes);
    quantiles_free(&job->quantiles);
}
