#include "commands/picture/job.h"

#include "commands/colour/view.h"
#include "commands/commands.h"
#include "common/paths.h"
#include "common/report.h"
#include "read/per_pixel.h"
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

bool is_in_region(const struct subject *subject, size_t pixel)
{
    const vkhist_desc *desc = &subject->desc;
    return pixel % desc->width - desc->region.x < desc->region.width &&
           pixel / desc->width % desc->height - desc->region.y < desc->region.height;
}

/* Returns whether any pixel of the region is left out. Where nothing at all is visible, alpha is not meant to
 * hide it: some programs leave it at 0. */
static bool fill_mask(struct subject *subject, const struct options *options, enum picture_use use,
                      const struct per_pixel *given)
{
    const struct picture *picture = &subject->picture;
    const vkhist_desc *desc = &subject->desc;
    const vkhist_rect region = desc->region;
    const bool skips_all = options->flags & VKHIST_SKIP_TRANSPARENT;
    const bool repeats = given->values && is_repeated(given, &picture->source);
    uint64_t visible = 0;
    uint64_t hidden = 0;
    enum {
        COUNTED = 1,
        HIDDEN = 2
    };
    for (uint64_t row = 0; row < region.height * desc->images; row++) {
        const size_t page = row / region.height * desc->height * desc->width;
        for (size_t at = page + (region.y + row % region.height) * desc->width + region.x,
                    end = at + region.width;
             at < end; at++) {
            if (given->values && !given->values[repeats ? at - page : at])
                continue;
            const uint8_t marks = picture->marks ? picture->marks[at] : 0;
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
    return hides || subject->missing != 0 || given->values;
}

/* The pages of a stack are measured as one image, whose mask then stands for their regions. */
static bool find_mask(struct subject *subject, const struct options *options, enum picture_use use,
                      const struct per_pixel *given)
{
    const vkhist_desc *desc = &subject->desc;
    const size_t pixels = piece_pixels(&subject->picture.source.piece);
    const bool has_regions =
        desc->images > 1 && desc->region.width * desc->region.height < desc->width * desc->height;
    if (!subject->picture.marks && !given->values && !has_regions)
        return true;
    subject->mask = calloc(pixels, 1);
    if (subject->mask && (fill_mask(subject, options, use, given) || has_regions)) {
        subject->desc.flags |= VKHIST_MASKED;
        subject->arrays.mask = subject->mask;
        subject->arrays.mask_size = pixels;
    }
    return subject->mask || FAILED("%s: out of memory", subject->picture.source.input.name);
}

bool subject_open(struct subject *subject, const struct options *options, const char *path, struct read_as as,
                  bool is_target)
{
    const vkhist_operation operation = options->command->operation;
    const enum picture_use use = operation == VKHIST_EXPOSURE     ? TO_METER
                                 : operation == VKHIST_COUNT_ONLY ? TO_MEASURE
                                                                  : TO_CORRECT;
    const bool is_whole = use == TO_CORRECT && options->file_count == 2;
    const vkhist_rect region = is_target ? (vkhist_rect){0} : options->roi;
    struct source *source = &subject->picture.source;
    struct per_pixel given = {0};
    *subject = (struct subject){0};
    bool opened = picture_open(&subject->picture, path, as, is_whole ? (vkhist_rect){0} : region, use) &&
                  (is_target || !options->mask || mask_open(&given, options, source)) &&
                  source_crop(source, region);
    if (opened) {
        const struct piece *piece = &source->piece;
        subject->desc = describe_samples(options, source);
        subject->desc.width = piece->width;
        subject->desc.height = piece->height;
        subject->desc.images = piece->images;
        subject->desc.region = is_whole ? source->window : (vkhist_rect){0, 0, piece->width, piece->height};
        subject->arrays = *VKHIST_ARRAYS(.samples = piece->samples, .samples_size = piece_size(source));
        opened = find_mask(subject, options, use, &given);
    }
    free(given.values);
    return opened;
}

bool subject_use_floats(struct subject *subject)
{
    const struct source *source = &subject->picture.source;
    const size_t count = piece_pixels(&source->piece) * source->channels;
    subject->floats = malloc(count * sizeof(float));
    for (size_t i = 0; subject->floats && i < count; i++)
        subject->floats[i] = (float)sample_value(source->type, source->piece.samples, i);
    subject->desc.type = VKHIST_F32;
    subject->desc.bits = 0;
    subject->arrays.samples = subject->floats;
    subject->arrays.samples_size = count * sizeof(float);
    return subject->floats || FAILED("%s: out of memory", source->input.name);
}

vkhist_desc subject_as_one(const struct subject *subject)
{
    vkhist_desc desc = subject->desc;
    if (desc.images > 1) {
        desc.height *= desc.images;
        desc.images = 1;
        desc.region = (vkhist_rect){0};
    }
    return desc;
}

vkhist_desc subject_colours(const struct subject *subject)
{
    vkhist_desc desc = subject_as_one(subject);
    desc.selected = subject->picture.source.meaning.colours;
    for (uint32_t i = 0; i < desc.selected; i++)
        desc.select[i] = (uint8_t)(VKHIST_RED + i);
    return desc;
}

void subject_close(struct subject *subject)
{
    picture_close(&subject->picture);
    free(subject->mask);
    free(subject->floats);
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
                      subject_open(&job.in, options, options->files[0], options->input_as, false) &&
                      open_device(options, &job.context, &facts) && work(&job);
    vkhist_destroy(job.context);
    subject_close(&job.in);
    return done ? EXIT_DONE : EXIT_FAILED;
}
