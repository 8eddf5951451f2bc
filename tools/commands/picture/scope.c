/* vkhist scope: the library draws, and this gives the drawing its range and labels its scales. */
#include "commands/commands.h"
#include "commands/picture/lettering.h"
#include "commands/picture/window.h"
#include "common/report.h"
#include "write/picture/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 768
#define HEIGHT 512
#define LEFT_MARGIN 88
#define MARGIN 28
#define LEVELS 256

static const vkhist_operation operations[] = {[SCOPE_WAVEFORM] = VKHIST_DRAW_WAVEFORM,
                                              [SCOPE_PARADE] = VKHIST_DRAW_PARADE,
                                              [SCOPE_VECTORSCOPE] = VKHIST_DRAW_VECTORSCOPE,
                                              [SCOPE_HISTOGRAM] = VKHIST_DRAW_HISTOGRAM};

/* Integers that are no codes show the range that they have, in levels of a whole width. */
static bool find_levels(struct picture_job *job)
{
    struct subject *in = &job->in;
    const struct source *picture = &in->picture.source;
    vkhist_range levels = job->options->ranges[0];
    if (levels.lo == levels.hi &&
        (job->options->ranges_given || (!type_is_float(picture->type) && source_codes(picture) == 0))) {
        if (!find_extremes(job->context, in, &levels))
            return false;
        const double width = ceil((levels.hi - levels.lo + 1) / LEVELS);
        in->desc.bins =
            type_is_float(picture->type) ? LEVELS : (uint32_t)ceil((levels.hi - levels.lo + 1) / width);
        levels.hi = type_is_float(picture->type) ? levels.hi : levels.lo + width * in->desc.bins;
    }
    /* A vectorscope's range is as wide, around grey. */
    const double grey = source_codes(picture) / 2.0;
    const double half = (levels.hi - levels.lo) / 2;
    if (job->options->scope == SCOPE_VECTORSCOPE && half != 0)
        levels = (vkhist_range){grey - half, grey + half};
    in->desc.lo = half != 0 ? levels.lo : 0;
    in->desc.hi = half != 0 ? levels.hi : 0;
    return true;
}

static bool describe(struct picture_job *job)
{
    const struct source *picture = &job->in.picture.source;
    const enum scope kind = job->options->scope;
    if (picture->meaning.colours < 3 && (kind == SCOPE_PARADE || kind == SCOPE_VECTORSCOPE))
        return FAILED("%s: is grey, so it has no %s", picture->input.name,
                      kind == SCOPE_PARADE ? "parade" : "chroma");
    return (picture->meaning.colours < 3 || types[picture->type].is_colour || subject_use_floats(&job->in)) &&
           find_levels(job);
}

static void label_levels(const struct canvas *canvas, const vkhist_scope *scope, vkhist_range range,
                         bool run_up)
{
    for (int quarter = 0; quarter <= 4; quarter++) {
        char text[32];
        snprintf(text, sizeof text, "%.5g", range.lo + (range.hi - range.lo) / 4 * quarter);
        if (run_up)
            write_label(canvas, scope->x - 4, scope->y + scope->height * (1 - quarter / 4.0), 1, text);
        else
            write_label(canvas, scope->x + scope->width / 4.0 * quarter, canvas->height - MARGIN / 2.0, 0.5,
                        text);
    }
}

/* Beside the targets of the colour bars, which lie at about these angles in every standard. */
static void label_hues(const struct canvas *canvas, const vkhist_scope *scope)
{
    static const struct {
        const char *name;
        double degrees;
    } hues[] = {{"R", 105}, {"Y", 173}, {"G", 230}, {"C", 285}, {"B", 353}, {"M", 50}};
    const double radius = scope->width / 2.0;
    for (size_t i = 0; i < COUNT_OF(hues); i++) {
        const double angle = hues[i].degrees * M_PI / 180;
        write_label(canvas, scope->x + radius * (1 + 0.955 * cos(angle)),
                    scope->y + radius * (1 - 0.955 * sin(angle)), 0.5, hues[i].name);
    }
    write_label(canvas, scope->x + radius, MARGIN / 2.0, 0.5, "Cr");
    write_label(canvas, canvas->width - MARGIN / 2.0, scope->y + radius, 0.5, "Cb");
}

static void label(const struct canvas *canvas, const vkhist_scope *scope, enum scope kind, vkhist_range range)
{
    if (kind != SCOPE_HISTOGRAM)
        label_levels(canvas, scope, range, true);
    if (kind == SCOPE_HISTOGRAM || kind == SCOPE_VECTORSCOPE)
        label_levels(canvas, scope, range, false);
    if (kind == SCOPE_VECTORSCOPE)
        label_hues(canvas, scope);
    for (int i = 0; kind == SCOPE_PARADE && i < 3; i++)
        write_label(canvas, scope->x + scope->width * (i + 0.5) / 3, canvas->height - MARGIN / 2.0, 0.5,
                    (char[]){"RGB"[i], 0});
}

static bool draw(const struct picture_job *job, const struct canvas *canvas, const vkhist_scope *scope)
{
    vkhist_desc desc = subject_as_one(&job->in);
    vkhist_arrays arrays = job->in.arrays;
    vkhist_range ranges[VKHIST_MAX_CHANNELS];
    desc.operation = operations[job->options->scope];
    arrays.ranges = ranges;
    if (!picture_ok(&job->in, vkhist_draw(job->context, &desc, &arrays, scope, canvas->pixels,
                                          (size_t)scope->pitch * canvas->height)))
        return false;
    label(canvas, scope, job->options->scope, ranges[0]);
    /* It is opaque, so its alpha goes. */
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height; i++)
        memmove(canvas->pixels + 3 * i, canvas->pixels + 4 * i, 3);
    return true;
}

static bool run_scope(struct picture_job *job)
{
    const enum scope kind = job->options->scope;
    vkhist_scope scope = {.width = kind == SCOPE_VECTORSCOPE ? HEIGHT : WIDTH,
                          .height = HEIGHT,
                          .x = kind == SCOPE_HISTOGRAM ? MARGIN : LEFT_MARGIN,
                          .y = MARGIN,
                          .gain = (float)job->options->gain};
    struct canvas canvas = {scope.x + scope.width + MARGIN, HEIGHT + 2 * MARGIN, NULL};
    scope.pitch = 4 * (uint64_t)canvas.width;
    canvas.pixels = calloc(canvas.height, (size_t)scope.pitch);
    struct source drawn = {
        .channels = 3,
        .piece = {.samples = canvas.pixels, .width = canvas.width, .height = canvas.height, .images = 1}};
    struct output output;
    const bool done = (canvas.pixels || FAILED("out of memory")) && describe(job) &&
                      draw(job, &canvas, &scope) && picture_output(job->output, &drawn, &output) &&
                      write_outputs(&output, 1);
    free(drawn.piece.samples);
    return done;
}

enum exit_code command_scope(const struct options *options)
{
    return run_picture_job(options, run_scope);
}
