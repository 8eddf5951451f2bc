/* Readies the picture, the device and the output for any command that takes one picture. */
#include "commands/commands.h"
#include "commands/picture/picture.h"
#include "common/report.h"
#include "write/file.h"

#include <inttypes.h>

static bool describe(struct picture_job *job)
{
    const struct source *picture = &job->picture;
    const vkhist_rect roi = job->options->roi;
    if (roi.x + roi.width > picture->width || roi.y + roi.height > picture->height)
        return FAILED("%s: --roi reaches past its %" PRIu64 "x%" PRIu64 " pixels", picture->input.name,
                      picture->width, picture->height);
    job->desc = picture_desc(picture);
    job->desc.region = roi;
    job->arrays = *VKHIST_ARRAYS(.samples = picture->buffer, .samples_size = (size_t)picture->size);
    return true;
}

enum exit_code command_picture(const struct options *options)
{
    const char *output =
        options->file_count == 2 && !is_standard(options->files[1]) ? options->files[1] : NULL;
    if (same_file(options->files[0], output) || same_file(options->target, output)) {
        report("%s: is also an input", output);
        return EXIT_USAGE;
    }
    struct picture_job job = {.options = options};
    vkhist_facts facts;
    bool done = is_writable(output) && picture_open(&job.picture, options->files[0], &options->input_as) &&
                describe(&job) && open_device(options, &job.context, &facts);
    done = done && (options->command == COMMAND_EXPOSURE ? run_exposure(&job)
                    : options->command == COMMAND_SCOPE  ? run_scope(&job)
                                                         : run_correction(&job));
    if (done)
        report_fallback(options, &facts);
    vkhist_destroy(job.context);
    source_close(&job.picture);
    return done ? EXIT_DONE : EXIT_FAILED;
}
