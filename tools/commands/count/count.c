/* vkhist count: adds up the files, after a pass for their range if that is automatic, and hands the result to
 * the writers. */
#include "commands/commands.h"
#include "commands/count/job.h"
#include "common/report.h"
#include "read/read.h"
#include "write/file.h"
#include "write/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool same_axis(const vkhist_axis *a, const vkhist_axis *b)
{
    return a->bins == b->bins && a->flags == b->flags && a->lo == b->lo && a->hi == b->hi;
}

static bool begin(struct job *job, const struct source *source, const struct request *request)
{
    struct histograms *result = &job->result;
    job->first = request->info;
    result->options = job->options;
    result->strategy = request->info.strategy;
    result->type = request->info.type;
    result->weights = request->desc.weights;
    result->own_axes = request->desc.axes != NULL;
    for (uint8_t i = 0; i < request->info.channels; i++) {
        const uint8_t select = request->desc.selected ? request->desc.select[i] : i;
        const struct derived_channel *derived = derived_channel_of(select);
        snprintf(result->names[i], MAX_NAME_SIZE, "%s", derived ? derived->name : source->names[select]);
    }
    return histograms_allocate(result, &request->info) && outputs_can_show(job->options, result);
}

/* The first file sets the histograms' shape, and the others must have the same. */
static bool join(struct job *job, const struct source *source, const struct request *request)
{
    const vkhist_info *info = &request->info;
    const char *first = job->options->files[0];
    if (job->first.channels == 0)
        return begin(job, source, request);
    if (info->channels != job->first.channels)
        return FAILED("%s: has %" PRIu32 " channels, so it cannot be added to %s, which has %" PRIu32,
                      source->input.name, info->channels, first, job->first.channels);
    if (info->histograms != job->first.histograms)
        return FAILED("%s: has another number of images than %s, so --batch cannot add them",
                      source->input.name, first);
    for (uint32_t i = 0; i < info->channels; i++) {
        if (!same_axis(&info->axes[i], &job->first.axes[i]))
            return FAILED(
                "%s: its %s samples get other bins than those of %s; give --bins and --range to add them",
                source->input.name, types[source->type].name, first);
    }
    if (info->type != job->result.type)
        job->result.type =
            type_is_float(info->type) || type_is_float(job->result.type) ? VKHIST_F64 : job->result.type;
    return true;
}

static void drop_file(struct job *job, int index)
{
    if (job->kept[index])
        source_close(job->kept[index]);
    free(job->kept[index]);
    job->kept[index] = NULL;
}

static bool take_file(struct job *job, int index, struct request *request)
{
    if (!job->kept[index]) {
        job->kept[index] = calloc(1, sizeof(struct source));
        if (!job->kept[index])
            return FAILED("out of memory");
        if (!source_open(job->kept[index], job->options->files[index], &job->options->input_as))
            return false;
    }
    return request_for(job, job->kept[index], request) && join(job, job->kept[index], request);
}

/* The first pass, for an automatic range. The second opens the file again, unless it is the only one or a
 * pipe. */
static bool add_file_stats(struct job *job, int index, const vkhist_arrays *stats)
{
    struct request request;
    if (!take_file(job, index, &request))
        return false;
    struct source *source = job->kept[index];
    const bool keeps =
        job->options->file_count == 1 || source->input.size == UNKNOWN_SIZE || source->input.file == stdin;
    request.desc.flags |= VKHIST_STATS_ONLY;
    request.desc.tile_columns = request.desc.tile_rows = 1;
    if ((keeps && !source_mark(source)) || !feed(job, source, index, request.desc, stats))
        return false;
    if (!keeps)
        drop_file(job, index);
    return !keeps || source_rewind(source);
}

static void set_ranges(struct histograms *result, const vkhist_stats *stats)
{
    for (uint32_t channel = 0; channel < result->channels; channel++) {
        vkhist_axis *axis = &result->axes[channel];
        if (!(axis->flags & VKHIST_AUTO_RANGE))
            continue;
        const vkhist_range range = result->own_axes ? vkhist_auto_range(&stats[channel], 1, axis->flags)
                                                    : vkhist_auto_range(stats, result->channels, axis->flags);
        *axis = (vkhist_axis){axis->bins, axis->flags & ~VKHIST_AUTO_RANGE, range.lo, range.hi, NULL};
    }
}

static bool find_ranges(struct job *job)
{
    struct histograms *result = &job->result;
    result->automatic = false;
    for (uint32_t channel = 0; channel < result->channels; channel++)
        result->automatic = result->automatic || result->axes[channel].flags & VKHIST_AUTO_RANGE;
    if (!result->automatic)
        return true;
    const size_t size = result->cells * result->channels * sizeof(vkhist_stats);
    const vkhist_arrays stats = *VKHIST_ARRAYS(.stats = calloc(size, 1), .stats_size = size);
    bool found = stats.stats || FAILED("out of memory");
    for (int i = 0; found && i < job->options->file_count; i++)
        found = add_file_stats(job, i, &stats);

    const vkhist_desc *one_cell = VKHIST_DESC(.channels = result->channels, .flags = VKHIST_STATS_ONLY);
    for (size_t cell = 1; found && cell < result->cells; cell++)
        vkhist_merge(one_cell, &stats,
                     VKHIST_ARRAYS(.stats = stats.stats + cell * result->channels, .stats_size = size));
    if (found)
        set_ranges(result, stats.stats);
    free(stats.stats);
    return found;
}

static bool count_files(struct job *job)
{
    const struct options *options = job->options;
    struct request request;
    job->kept = calloc((size_t)options->file_count, sizeof(struct source *));
    bool counted = (job->kept || FAILED("out of memory")) &&
                   (!options->mask || mask_open(&job->mask, options)) &&
                   (!options->weights || weights_open(&job->weights, options)) &&
                   take_file(job, 0, &request) && find_ranges(job);
    for (int i = 0; job->kept && i < options->file_count; i++) {
        counted = counted && take_file(job, i, &request);
        if (counted) {
            request_set_axes(&request, job->result.axes);
            counted = feed(job, job->kept[i], i, request.desc, &job->result.arrays);
        }
        drop_file(job, i);
    }
    free(job->kept);
    source_close(&job->mask);
    source_close(&job->weights);
    progress_clear();
    return counted;
}

enum exit_code command_count(const struct options *options)
{
    if (!outputs_are_distinct(options))
        return EXIT_USAGE;
    struct job job = {.options = options};
    vkhist_facts facts;
    job.result.device = facts.name;
    bool done = is_writable(options->output) && is_writable(options->plot) &&
                open_device(options, &job.context, &facts) && count_files(&job);
    vkhist_destroy(job.context);
    done = done && histograms_finish(&job.result) && outputs_write(options, &job.result);
    if (done)
        report_fallback(options, &facts);
    histograms_free(&job.result);
    return done ? EXIT_DONE : EXIT_FAILED;
}
