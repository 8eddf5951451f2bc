/* vkhist count: adds up the files, block by block, and hands the result to the writers. */
#include "commands.h"
#include "read/source.h"
#include "report.h"
#include "write/output.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct job {
    const struct options *options;
    vkhist_context *context;
    struct histograms result;
    uint64_t largest_block; /* its strategy is the one reported */
    uint64_t bytes_counted;
};

static bool describe(const struct job *job, const struct source *source, const vkhist_desc *desc,
                     vkhist_info *info)
{
    *info = (vkhist_info){.struct_size = sizeof *info};
    vkhist_status status = vkhist_get_info(job->context, desc, info);
    if (status.code == VKHIST_OK)
        return true;
    /* The flags were checked, so a range with no --bins is all that can be invalid. */
    if (status.code == VKHIST_INVALID)
        return FAILED("--range: one bin for each value would be more than %d bins; give --bins",
                      VKHIST_MAX_BINS);
    if (job->options->strategy != VKHIST_STRATEGY_AUTO)
        return FAILED("%s: --strategy %s: %s", source->input.name, vkhist_strategy_name(desc->strategy),
                      status.message);
    return FAILED("%s: %s", source->input.name, status.message);
}

/* The first file sets the histograms' shape, and the others must have the same. */
static bool join(struct job *job, const struct source *source, const vkhist_info *info)
{
    struct histograms *result = &job->result;
    if (!result->counts) {
        result->channels = info->channels;
        result->bins = info->bins;
        result->lo = info->axes[0].lo;
        result->hi = info->axes[0].hi;
        result->names = source->names;
        result->strategy = info->strategy;
        result->counts = calloc((size_t)info->channels * info->bins, sizeof *result->counts);
        return result->counts || FAILED("--bins: out of memory for %" PRIu32 " bins", info->bins);
    }
    const char *first = job->options->files[0];
    if (info->channels != result->channels)
        return FAILED("%s: has %" PRIu32 " channels, so it cannot be added to %s, which has %" PRIu32,
                      source->input.name, info->channels, first, result->channels);
    if (info->bins != result->bins || info->axes[0].lo != result->lo || info->axes[0].hi != result->hi)
        return FAILED(
            "%s: its %s samples get other bins than those of %s; give --bins and --range to add them",
            source->input.name, type_name(source->type), first);
    return true;
}

static void show_progress(const struct job *job, const struct source *source, int index)
{
    char label[64];
    int files = job->options->file_count;
    snprintf(label, sizeof label, "file %d of %d, %" PRIu64 " MiB", index + 1, files,
             job->bytes_counted >> 20);
    double within = (double)source->delivered / fmax((double)source->size, 1);
    progress_show(source->size == UNKNOWN_SIZE ? -1 : (index + within) / files, label);
}

static bool count_source(struct job *job, struct source *source, int index)
{
    const struct options *options = job->options;
    struct histograms *result = &job->result;
    vkhist_desc *desc = VKHIST_DESC(.type = source->type, .channels = source->channels, .bins = options->bins,
                                    .lo = options->lo, .hi = options->hi, .strategy = options->strategy);
    vkhist_info info;
    if (!describe(job, source, desc, &info) || !join(job, source, &info))
        return false;

    struct block block;
    while (source_next(source, &block)) {
        if (block.size == 0)
            return true;
        desc->width = block.size / source_pixel_size(source);
        if (block.size > job->largest_block) {
            if (!describe(job, source, desc, &info))
                return false;
            job->largest_block = block.size;
            result->strategy = info.strategy;
        }
        vkhist_status status = vkhist_count(
            job->context, desc,
            VKHIST_ARRAYS(.flags = VKHIST_ACCUMULATE, .samples = block.samples, .samples_size = block.size,
                          .counts = result->counts, .outside = result->outside,
                          .counts_size = sizeof *result->counts * result->channels * result->bins));
        if (status.code != VKHIST_OK)
            return FAILED("%s: %s", source->input.name, status.message);
        job->bytes_counted += block.size;
        show_progress(job, source, index);
    }
    return false;
}

static bool count_files(struct job *job)
{
    bool counted = true;
    for (int i = 0; counted && i < job->options->file_count; i++) {
        struct source source;
        counted = source_open(&source, job->options->files[i], job->options) && count_source(job, &source, i);
        source_close(&source);
    }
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
    bool done = outputs_are_writable(options) && open_device(options, &job.context, &facts) &&
                count_files(&job) && outputs_write(options, &job.result);
    if (done && facts.kind == VKHIST_DEVICE_CPU && options->device.pick != VKHIST_PICK_CPU)
        report("there is no Vulkan device, so the CPU counted");
    free(job.result.counts);
    vkhist_destroy(job.context);
    return done ? EXIT_DONE : EXIT_FAILED;
}
