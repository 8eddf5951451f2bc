#include "commands/picture/job.h"

#include "commands/commands.h"
#include "common/paths.h"
#include "common/report.h"
#include "read/read.h"
#include "write/file.h"
#include "write/output.h"
#include "write/target.h"

#include <inttypes.h>

vkhist_desc picture_desc(const struct source *picture)
{
    return *VKHIST_DESC(.type = picture->type, .channels = picture->channels, .width = picture->width,
                        .height = picture->height);
}

bool picture_ok(const struct source *picture, vkhist_status status)
{
    return status.code == VKHIST_OK || FAILED("%s: %s", picture->input.name, status.message);
}

bool prints_threshold(const struct options *options)
{
    return options->command->operation == VKHIST_THRESHOLD &&
           !(options->file_count == 2 && is_standard(options->files[1]));
}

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

enum exit_code run_picture_job(const struct options *options, bool (*work)(struct picture_job *job))
{
    const char *output =
        options->file_count == 2 && !is_standard(options->files[1]) ? options->files[1] : NULL;
    if (!spares_the_inputs(options, 1, "OUT", output) ||
        (output && prints_threshold(options) && are_one_output(NULL, output) &&
         !FAILED("OUT: %s is also standard output, where the threshold goes", output)))
        return EXIT_USAGE;
    struct picture_job job = {.options = options, .output = output};
    vkhist_facts facts;
    const bool done = is_writable(output) &&
                      picture_open(&job.picture, options->files[0], &options->input_as) && describe(&job) &&
                      open_device(options, &job.context, &facts) && work(&job);
    if (done)
        report_fallback(options, &facts);
    vkhist_destroy(job.context);
    source_close(&job.picture);
    return done ? EXIT_DONE : EXIT_FAILED;
}
