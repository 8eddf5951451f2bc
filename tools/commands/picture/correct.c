/* vkhist equalize, levels, match, clahe and threshold. */
#include "commands/commands.h"
#include "commands/picture/job.h"
#include "common/report.h"
#include "read/depth.h"
#include "read/read.h"
#include "write/file.h"
#include "write/output.h"

#include <inttypes.h>
#include <stdlib.h>

#define MOST_VALUES 65536

/* Percent of the samples, at each end. */
#define DEFAULT_CLIPPED 0.1

static bool describe(const struct options *options, const struct source *picture, vkhist_desc *desc)
{
    if (types[picture->type].codes == 0)
        return FAILED("%s: holds %s samples; this command takes 8- and 16-bit pictures", picture->input.name,
                      types[picture->type].name);
    desc->operation = options->command->operation;
    return describe_colours(options, picture, desc);
}

static bool count_luma(vkhist_context *context, const struct source *picture, vkhist_desc desc,
                       uint64_t *counts)
{
    desc.operation = VKHIST_COUNT_ONLY;
    desc.selected = 1;
    desc.select[0] = VKHIST_LUMA;
    desc.flags |= VKHIST_CLAMP;
    return picture_ok(
        picture, vkhist_count(context, &desc,
                              VKHIST_ARRAYS(.samples = picture->buffer, .samples_size = (size_t)picture->size,
                                            .counts = counts, .counts_size = MOST_VALUES * sizeof *counts)));
}

/* Counts the luma of the picture of --to, and converts its depth to that of the job's picture. */
static bool count_target(const struct picture_job *job, uint64_t *counts, uint64_t *scratch)
{
    struct source target;
    const struct read_as as = {
        .bits = job->picture.bits, .finds_bits = job->picture.bits != 0, .type_flag = "a picture, not"};
    bool counted = picture_open(&target, job->options->target, &as);
    vkhist_desc desc = picture_desc(&target);
    counted =
        counted && describe(job->options, &target, &desc) && count_luma(job->context, &target, desc, scratch);
    const uint32_t white = source_codes(&target) - 1;
    for (uint32_t value = 0; counted && value <= white; value++)
        counts[(value * (source_codes(&job->picture) - 1) + white / 2) / white] += scratch[value];
    source_close(&target);
    return counted;
}

static bool correct(struct picture_job *job, const uint64_t *target)
{
    const struct options *options = job->options;
    const struct source *picture = &job->picture;
    const vkhist_range kept = options->percentiles.hi != 0
                                  ? options->percentiles
                                  : (vkhist_range){DEFAULT_CLIPPED, 100 - DEFAULT_CLIPPED};
    const vkhist_correction *correction =
        VKHIST_CORRECTION(.shadows = kept.lo / 100, .highlights = (100 - kept.hi) / 100,
                          .clip = options->clip, .target = target,
                          .target_size = source_codes(picture) * sizeof *target);

    job->desc.tile_columns = options->tile_columns;
    job->desc.tile_rows = options->tile_rows;
    if (!picture_ok(picture, vkhist_correct(job->context, &job->desc, &job->arrays, correction,
                                            picture->buffer, (size_t)picture->size)))
        return false;
    widen_depth(&job->picture);
    return true;
}

static bool write_threshold(FILE *to, const void *threshold)
{
    fprintf(to, "%" PRIu32 "\n", *(const uint32_t *)threshold);
    return true;
}

static bool run_correction(struct picture_job *job)
{
    const struct options *options = job->options;
    const struct source *picture = &job->picture;
    const bool has_output = options->file_count == 2;
    const bool prints = prints_threshold(options);
    uint64_t *counts = calloc(MOST_VALUES, 2 * sizeof *counts);
    uint32_t threshold = 0;
    const bool done =
        (counts || FAILED("out of memory")) && describe(options, picture, &job->desc) &&
        (!options->target || count_target(job, counts, counts + MOST_VALUES)) &&
        (!prints || (count_luma(job->context, picture, job->desc, counts) &&
                     picture_ok(picture, vkhist_otsu(counts, source_codes(picture), &threshold)))) &&
        (!has_output || correct(job, counts));
    free(counts);
    const struct output outputs[] = {{job->output, write_png, picture}, {NULL, write_threshold, &threshold}};
    return done && write_outputs(outputs + !has_output, (size_t)has_output + prints);
}

enum exit_code command_correct(const struct options *options)
{
    return run_picture_job(options, run_correction);
}
