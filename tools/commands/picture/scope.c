/* vkhist scope. A waveform is the joint histogram of a pixel's column and its level, which is what a row of
 * narrow tiles gives. A vectorscope is that of its two chromas. */
#include "commands/colour/view.h"
#include "commands/commands.h"
#include "commands/picture/job.h"
#include "commands/picture/scope_render.h"
#include "common/report.h"
#include "write/file.h"
#include "write/output.h"

#include <stdlib.h>
#include <string.h>

#define MOST_COUNTS ((size_t)WAVEFORM_WIDTH * SCOPE_LEVELS)

/* Video's colour bars, which the targets mark, are at three quarters of full strength. */
#define BAR_LEVEL 0.75F

static bool count_scope(struct picture_job *job, uint64_t *counts)
{
    job->in.desc.bins = SCOPE_LEVELS;
    job->in.desc.flags |= VKHIST_CLAMP;
    job->in.arrays.counts = counts;
    job->in.arrays.counts_size = MOST_COUNTS * sizeof *counts;
    return can_derive(&job->in.picture.source, job->options->scope == SCOPE_VECTORSCOPE) &&
           picture_ok(&job->in, vkhist_count(job->context, &job->in.desc, &job->in.arrays));
}

/* The end of a picture's default levels. Integers that hold no codes get those of 16 bits. */
static double white_of(const struct source *picture)
{
    return type_is_float(picture->type) ? 1 : source_codes(picture) ? source_codes(picture) : 65536;
}

/* What a waveform shows from its bottom to its top. */
static vkhist_range levels_of(const struct picture_job *job)
{
    if (job->options->ranges_given)
        return job->options->ranges[0];
    return (vkhist_range){0, white_of(&job->in.picture.source)};
}

static bool make_waveform(struct picture_job *job, const struct canvas *canvas, uint64_t *counts)
{
    vkhist_desc *desc = &job->in.desc;
    const bool is_parade = job->options->scope == SCOPE_PARADE;
    if (is_parade && job->in.picture.source.meaning.colours < 3)
        return FAILED("%s: is not RGB, so it has no parade", job->in.picture.source.input.name);
    const uint64_t width = desc->width;
    desc->selected = is_parade ? 3 : 1;
    memcpy(desc->select,
           is_parade ? (uint8_t[]){VKHIST_RED, VKHIST_GREEN, VKHIST_BLUE} : (uint8_t[]){VKHIST_LUMA, 0, 0},
           3);
    desc->tile_columns = WAVEFORM_WIDTH / desc->selected;
    desc->tile_columns = width < desc->tile_columns ? (uint32_t)width : desc->tile_columns;
    desc->lo = levels_of(job).lo;
    desc->hi = levels_of(job).hi;
    if (!count_scope(job, counts))
        return false;
    /* A column that has a pixel more than its neighbours must not be a brighter stripe. */
    for (size_t i = 0; i < (size_t)desc->tile_columns * desc->selected * SCOPE_LEVELS; i++) {
        const uint64_t column = i / SCOPE_LEVELS / desc->selected;
        const uint64_t pixels =
            (column + 1) * width / desc->tile_columns - column * width / desc->tile_columns;
        counts[i] = (counts[i] * SCOPE_LEVELS + pixels - 1) / pixels;
    }
    draw_waveform(canvas, counts, desc->tile_columns, desc->selected);
    return true;
}

/* Finds the bins of the six colour bars by counting one pixel of each, so that they follow --coefficients. */
static bool find_targets(const struct picture_job *job, uint64_t *counts, uint32_t *targets)
{
    vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_F32, .channels = 3, .width = 1, .selected = 2,
                                    .select = {VKHIST_CR, VKHIST_CB}, .flags = VKHIST_JOINT | VKHIST_CLAMP,
                                    .bins = SCOPE_LEVELS, .luma = job->in.desc.luma);
    memcpy(desc.coefficients, job->in.desc.coefficients, sizeof desc.coefficients);
    vkhist_context *cpu = NULL;
    bool found = picture_ok(&job->in, vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU), &cpu));
    for (unsigned bar = 1; found && bar <= 6; bar++) {
        const float rgb[] = {bar & 1 ? BAR_LEVEL : 0, bar & 2 ? BAR_LEVEL : 0, bar & 4 ? BAR_LEVEL : 0};
        found = picture_ok(
            &job->in, vkhist_count(cpu, &desc,
                                   VKHIST_ARRAYS(.samples = rgb, .samples_size = sizeof rgb, .counts = counts,
                                                 .counts_size = MOST_COUNTS * sizeof *counts)));
        for (uint32_t bin = 0; found && bin < SCOPE_LEVELS * SCOPE_LEVELS; bin++)
            targets[bar - 1] = counts[bin] != 0 ? bin : targets[bar - 1];
    }
    vkhist_destroy(cpu);
    return found;
}

static bool make_vectorscope(struct picture_job *job, const struct canvas *canvas, uint64_t *counts)
{
    vkhist_desc *desc = &job->in.desc;
    const vkhist_range levels = levels_of(job);
    const double grey =
        type_is_float(job->in.picture.source.type) ? 0 : white_of(&job->in.picture.source) / 2;
    desc->flags |= VKHIST_JOINT;
    desc->selected = 2;
    memcpy(desc->select, (uint8_t[]){VKHIST_CR, VKHIST_CB}, 2);
    desc->lo = grey - (levels.hi - levels.lo) / 2;
    desc->hi = grey + (levels.hi - levels.lo) / 2;
    uint32_t targets[6] = {0};
    if (!count_scope(job, counts) || !find_targets(job, counts + MOST_COUNTS, targets))
        return false;
    draw_vectorscope(canvas, counts, targets);
    return true;
}

static bool run_scope(struct picture_job *job)
{
    const bool is_round = job->options->scope == SCOPE_VECTORSCOPE;
    struct canvas canvas = {.width = (is_round ? TRACE_HEIGHT : WAVEFORM_WIDTH) + 2L * SCOPE_MARGIN,
                            .height = TRACE_HEIGHT + 2L * SCOPE_MARGIN};
    const size_t size = (size_t)3 * canvas.width * canvas.height;
    canvas.pixels = malloc(size);
    uint64_t *counts = calloc(2 * MOST_COUNTS, sizeof *counts);
    const struct source drawn = {
        .channels = 3,
        .piece = {.samples = canvas.pixels, .width = canvas.width, .height = canvas.height, .images = 1}};
    const bool done = ((canvas.pixels && counts) || FAILED("out of memory")) &&
                      (is_round ? make_vectorscope : make_waveform)(job, &canvas, counts) &&
                      write_outputs(&(struct output){job->output, write_png, &drawn}, 1);
    free(canvas.pixels);
    free(counts);
    return done;
}

enum exit_code command_scope(const struct options *options)
{
    return run_picture_job(options, run_scope);
}
