/* vkhist equalize, levels, match, clahe and threshold. */
#include "commands/commands.h"
#include "commands/picture/missing.h"
#include "commands/picture/target.h"
#include "commands/picture/window.h"
#include "common/report.h"
#include "read/depth.h"
#include "write/picture/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Percent of the samples, at each end. */
#define DEFAULT_CLIPPED 0.1

struct work {
    struct picture_job *job;
    vkhist_correction correction;
    vkhist_info info;
    uint64_t *target;
    uint32_t *table; /* NULL unless the picture is measured first */
    double threshold;
};

static bool describe(struct work *work)
{
    struct picture_job *job = work->job;
    const struct options *options = job->options;
    vkhist_desc *desc = &job->in.desc;
    const vkhist_range kept = options->percentiles.hi != 0
                                  ? options->percentiles
                                  : (vkhist_range){DEFAULT_CLIPPED, 100 - DEFAULT_CLIPPED};
    work->correction = (vkhist_correction){
        .shadows = kept.lo / 100, .highlights = (100 - kept.hi) / 100, .clip = options->clip};
    if (!open_window(job, kept))
        return false;
    desc->operation = options->command->operation;
    desc->flags |= options->flags & VKHIST_PER_CHANNEL;
    desc->tile_columns = options->tile_columns;
    desc->tile_rows = options->tile_rows;
    return picture_ok(&job->in, vkhist_get_info(job->context, desc, &work->info));
}

static bool read_target(struct work *work)
{
    work->correction.target_size = sizeof *work->target * work->info.channels * work->info.bins;
    work->correction.target = work->target = calloc(1, work->correction.target_size);
    return work->target ? count_target(work->job, work->info.channels, work->info.bins, work->target)
                        : FAILED("out of memory");
}

/* One table for all the pages. */
static bool measure(struct work *work)
{
    const struct subject *in = &work->job->in;
    const vkhist_desc desc = subject_as_one(in);
    const size_t size = (size_t)work->info.table_size;
    work->table = malloc(size);
    if (!work->table)
        return FAILED("out of memory");
    const vkhist_status status =
        vkhist_measure(work->job->context, &desc, &in->arrays, &work->correction, work->table, size);
    work->correction.table = work->table;
    work->correction.table_size = size;
    return picture_ok(in, status);
}

/* The highest value that stays black. docs/formats.md has the layout of a table. */
static double threshold_of(const struct work *work)
{
    if (work->job->is_flat)
        return work->job->in.desc.lo;
    uint32_t black_codes = 1;
    while (black_codes < work->info.bins && work->table[black_codes] == 0)
        black_codes++;
    float window[2];
    memcpy(window, &work->table[work->info.bins + 1], sizeof window);
    const double value = window[1] == 0 ? black_codes - 1 : window[0] + (black_codes - 0.5) / window[1];
    return type_is_float(work->job->in.picture.source.type) ? value : floor(value);
}

static bool correct(const struct work *work)
{
    struct subject *in = &work->job->in;
    struct source *source = &in->picture.source;
    unsigned char *before = source->meaning.has_validity ? malloc(piece_size(source)) : NULL;
    if (source->meaning.has_validity && !before)
        return FAILED("%s: out of memory", source->input.name);
    if (before)
        memcpy(before, source->piece.samples, piece_size(source));
    void *samples = in->floats ? (void *)in->floats : source->piece.samples;
    const bool corrected =
        picture_ok(in, vkhist_correct(work->job->context, &in->desc, &in->arrays, &work->correction, samples,
                                      in->arrays.samples_size));
    if (corrected && in->floats)
        store_floats(in);
    if (corrected && before)
        restore_missing(&in->picture, before);
    free(before);
    if (!corrected)
        return false;
    widen_depth(source);
    reserve_mark(in);
    return true;
}

static bool write_threshold(FILE *to, const void *threshold)
{
    const double value = *(const double *)threshold;
    fprintf(to, "%.*g\n", value == floor(value) ? 10 : 7, value);
    return true;
}

static bool run_correction(struct picture_job *job)
{
    const struct options *options = job->options;
    struct source *picture = &job->in.picture.source;
    const bool has_output = options->file_count == 2;
    const bool prints = prints_threshold(options);
    const bool shares_table = picture->piece.images > 1 && options->command->operation != VKHIST_CLAHE;
    struct work work = {.job = job};
    struct output outputs[] = {{0}, {NULL, write_threshold, &work.threshold}};
    bool done = (!has_output || can_write_picture(job->output, picture)) && describe(&work) &&
                (!options->target || read_target(&work)) && (!(prints || shares_table) || measure(&work));
    work.threshold = done && prints ? threshold_of(&work) : 0;
    done = done && (!has_output || (correct(&work) && picture_output(job->output, picture, &outputs[0])));
    free(work.target);
    free(work.table);
    return done && write_outputs(outputs + !has_output, (size_t)has_output + prints);
}

enum exit_code command_correct(const struct options *options)
{
    return run_picture_job(options, run_correction);
}
