/* vkhist equalize, levels, match, clahe and threshold. */
#include "commands/commands.h"
#include "commands/picture/job.h"
#include "common/report.h"
#include "read/depth.h"
#include "write/file.h"
#include "write/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_VALUES 65536

/* Percent of the samples, at each end. */
#define DEFAULT_CLIPPED 0.1

static bool check_type(const struct subject *subject)
{
    const struct source *source = &subject->picture.source;
    return source_codes(source) != 0 ||
           FAILED("%s: holds %s samples; this command takes 8- and 16-bit pictures", source->input.name,
                  types[source->type].name);
}

static bool count_luma(vkhist_context *context, const struct subject *subject, uint64_t *counts)
{
    vkhist_desc desc = subject->desc;
    vkhist_arrays arrays = subject->arrays;
    desc.selected = 1;
    desc.select[0] = VKHIST_LUMA;
    desc.flags |= VKHIST_CLAMP;
    arrays.counts = counts;
    arrays.counts_size = MOST_VALUES * sizeof *counts;
    return picture_ok(subject, vkhist_count(context, &desc, &arrays));
}

/* Counts the luma of the picture of --to, and converts its depth to that of the job's picture. */
static bool count_target(const struct picture_job *job, uint64_t *counts, uint64_t *scratch)
{
    const struct source *source = &job->in.picture.source;
    const struct read_as as = {
        .bits = source->bits, .finds_bits = source->bits != 0, .type_flag = "a picture, not"};
    struct subject target;
    const bool counted = subject_open(&target, job->options, job->options->target, as, (vkhist_rect){0}) &&
                         check_type(&target) && count_luma(job->context, &target, scratch);
    const uint32_t white = counted ? source_codes(&target.picture.source) - 1 : 0;
    for (uint32_t value = 0; white != 0 && value <= white; value++)
        counts[(value * (source_codes(source) - 1) + white / 2) / white] += scratch[value];
    subject_close(&target);
    return counted;
}

/* The library corrects the missing pixels too. */
static void restore_missing(const struct picture *picture, const unsigned char *before)
{
    const struct source *source = &picture->source;
    const size_t size = source_pixel_size(source);
    for (size_t pixel = 0; pixel < piece_pixels(&source->piece); pixel++) {
        if (is_all_missing(picture, pixel))
            memcpy(source->piece.samples + pixel * size, before + pixel * size, size);
    }
}

/* The colour of a missing pixel. Returns false if no pixel can have it. */
static bool find_mark(const struct source *source, double mark[3])
{
    const struct meaning *meaning = &source->meaning;
    const struct palette *palette = &source->palette;
    if (!meaning->has_nodata || !can_hold(palette->colours ? VKHIST_U16 : source->type, meaning->nodata) ||
        (palette->colours && meaning->nodata >= palette->size))
        return false;
    for (size_t i = 0; i < 3; i++)
        mark[i] = palette->colours ? palette->colours[(size_t)meaning->nodata][i] : meaning->nodata;
    return true;
}

/* Gives the mark to the pixels that it alone tells as missing, and moves any corrected sample off it. */
static void reserve_mark(const struct subject *subject)
{
    const struct source *source = &subject->picture.source;
    const vkhist_rect region = subject->desc.region;
    const size_t size = source_pixel_size(source);
    double mark[3];
    if (!find_mark(source, mark))
        return;
    for (size_t pixel = 0; pixel < piece_pixels(&source->piece); pixel++) {
        unsigned char *samples = source->piece.samples + pixel * size;
        const bool is_missing = is_all_missing(&subject->picture, pixel);
        const bool is_corrected = !is_missing && pixel % source->width - region.x < region.width &&
                                  pixel / source->width - region.y < region.height;
        for (uint32_t i = 0; i < source->meaning.colours && i < COUNT_OF(mark); i++) {
            if (is_missing && !source->meaning.has_validity)
                set_sample(source->type, samples, i, mark[i]);
            else if (is_corrected && sample_value(source->type, samples, i) == mark[i])
                set_sample(source->type, samples, i, mark[i] == 0 ? 1 : mark[i] - 1);
        }
    }
}

static bool correct(struct picture_job *job, const uint64_t *target)
{
    const struct options *options = job->options;
    struct subject *in = &job->in;
    const struct source *source = &in->picture.source;
    const vkhist_range kept = options->percentiles.hi != 0
                                  ? options->percentiles
                                  : (vkhist_range){DEFAULT_CLIPPED, 100 - DEFAULT_CLIPPED};
    const vkhist_correction *correction =
        VKHIST_CORRECTION(.shadows = kept.lo / 100, .highlights = (100 - kept.hi) / 100,
                          .clip = options->clip, .target = target,
                          .target_size = source_codes(source) * sizeof *target);
    in->desc.operation = options->command->operation;
    in->desc.tile_columns = options->tile_columns;
    in->desc.tile_rows = options->tile_rows;
    unsigned char *before = source->meaning.has_validity ? malloc(piece_size(source)) : NULL;
    if (source->meaning.has_validity && !before)
        return FAILED("%s: out of memory", source->input.name);
    if (before)
        memcpy(before, source->piece.samples, piece_size(source));
    const bool corrected = picture_ok(in, vkhist_correct(job->context, &in->desc, &in->arrays, correction,
                                                         source->piece.samples, piece_size(source)));
    if (corrected && before)
        restore_missing(&in->picture, before);
    free(before);
    if (!corrected)
        return false;
    widen_depth(&in->picture.source);
    reserve_mark(in);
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
    const struct source *picture = &job->in.picture.source;
    const bool has_output = options->file_count == 2;
    const bool prints = prints_threshold(options);
    uint64_t *counts = calloc(MOST_VALUES, 2 * sizeof *counts);
    uint32_t threshold = 0;
    const bool done =
        (counts || FAILED("out of memory")) && check_type(&job->in) &&
        (!options->target || count_target(job, counts, counts + MOST_VALUES)) &&
        (!prints || (count_luma(job->context, &job->in, counts) &&
                     picture_ok(&job->in, vkhist_otsu(counts, source_codes(picture), &threshold)))) &&
        (!has_output || correct(job, counts));
    free(counts);
    const struct output outputs[] = {{job->output, write_png, picture}, {NULL, write_threshold, &threshold}};
    return done && write_outputs(outputs + !has_output, (size_t)has_output + prints);
}

enum exit_code command_correct(const struct options *options)
{
    return run_picture_job(options, run_correction);
}
