#include "commands/picture/job.h"

#include "commands/colour/view.h"
#include "commands/commands.h"
#include "common/paths.h"
#include "common/report.h"
#include "read/read.h"
#include "write/file.h"
#include "write/output.h"
#include "write/target.h"

bool picture_ok(const struct subject *subject, vkhist_status status)
{
    return status.code == VKHIST_OK || FAILED("%s: %s", subject->picture.source.input.name, status.message);
}

bool prints_threshold(const struct options *options)
{
    return options->command->operation == VKHIST_THRESHOLD &&
           !(options->file_count == 2 && is_standard(options->files[1]));
}

/* Returns whether any pixel of the region is left out. Where nothing at all is visible, alpha is not meant to
 * hide it: some programs leave it at 0. */
static bool fill_mask(struct subject *subject, const struct options *options, enum picture_use use)
{
    const struct picture *picture = &subject->picture;
    const vkhist_rect region = subject->desc.region;
    const bool skips_all = options->flags & VKHIST_SKIP_TRANSPARENT;
    uint64_t visible = 0;
    uint64_t hidden = 0;
    enum {
        COUNTED = 1,
        HIDDEN = 2
    };
    for (uint64_t y = region.y; y < region.y + region.height; y++) {
        for (size_t at = y * subject->desc.width + region.x, end = at + region.width; at < end; at++) {
            const uint8_t marks = picture->marks[at];
            const bool is_missing = use == TO_CORRECT ? is_all_missing(picture, at) : marks & MISSING_IN_SOME;
            const bool is_hidden = marks & TRANSPARENT && (skips_all || !(marks & GLOWING));
            subject->mask[at] = is_missing ? 0 : is_hidden ? HIDDEN : COUNTED;
            subject->missing += is_missing;
            visible += !is_missing && !(marks & TRANSPARENT);
            hidden += subject->mask[at] == HIDDEN;
        }
    }
    const bool hides = hidden != 0 && !options->keeps_transparent && (skips_all || visible != 0);
    for (size_t at = 0; hides && at < piece_pixels(&picture->source.piece); at++)
        subject->mask[at] &= COUNTED;
    return hides || subject->missing != 0;
}

bool subject_open(struct subject *subject, const struct options *options, const char *path, struct read_as as,
                  vkhist_rect region)
{
    const vkhist_operation operation = options->command->operation;
    const enum picture_use use =
        operation == VKHIST_EXPOSURE || operation == VKHIST_COUNT_ONLY ? TO_MEASURE : TO_CORRECT;
    const bool is_whole = use == TO_CORRECT && options->file_count == 2;
    struct source *source = &subject->picture.source;
    *subject = (struct subject){0};
    if (!picture_open(&subject->picture, path, as, is_whole ? (vkhist_rect){0} : region, use) ||
        !source_crop(source, region))
        return false;
    const struct piece *piece = &source->piece;
    subject->desc = describe_samples(options, source);
    subject->desc.width = piece->width;
    subject->desc.height = piece->height;
    subject->desc.region = is_whole ? source->window : (vkhist_rect){0, 0, piece->width, piece->height};
    subject->arrays = *VKHIST_ARRAYS(.samples = piece->samples, .samples_size = piece_size(source));
    if (!subject->picture.marks)
        return true;
    subject->mask = calloc(piece_pixels(piece), 1);
    if (subject->mask && fill_mask(subject, options, use)) {
        subject->desc.flags |= VKHIST_MASKED;
        subject->arrays.mask = subject->mask;
        subject->arrays.mask_size = piece_pixels(piece);
    }
    return subject->mask || FAILED("%s: out of memory", source->input.name);
}

void subject_close(struct subject *subject)
{
    picture_close(&subject->picture);
    free(subject->mask);
}

static bool output_is_distinct(const struct options *options, const char *output)
{
    if (!spares_the_inputs(options, 1, "OUT", output))
        return false;
    return !output || !prints_threshold(options) || !are_one_output(NULL, output) ||
           FAILED("OUT: %s is also standard output, where the threshold goes", output);
}

enum exit_code run_picture_job(const struct options *options, bool (*work)(struct picture_job *job))
{
    const char *output =
        options->file_count == 2 && !is_standard(options->files[1]) ? options->files[1] : NULL;
    if (!output_is_distinct(options, output))
        return EXIT_USAGE;
    struct picture_job job = {.options = options, .output = output};
    vkhist_facts facts;
    const bool done = is_writable(output) &&
                      subject_open(&job.in, options, options->files[0], options->input_as, options->roi) &&
                      open_device(options, &job.context, &facts) && work(&job);
    vkhist_destroy(job.context);
    subject_close(&job.in);
    return done ? EXIT_DONE : EXIT_FAILED;
}
