/* --each: every file is a run of its own, on one context, and its result is written as soon as it is known.
 */
#include "commands/count/job.h"
#include "write/output.h"
#include "write/target.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct run {
    struct job *shared; /* its mask and weights last from file to file */
    size_t written, failed;
    uint32_t joint_channels; /* of the first file, which the header of a CSV is for */
};

static bool fits_the_header(struct run *run, const struct histograms *result)
{
    if (result->options->format != FORMAT_CSV || !is_joint(result))
        return true;
    run->joint_channels = run->written == 0 ? result->channels : run->joint_channels;
    return result->channels == run->joint_channels ||
           FAILED(
               "%s: has another number of channels than the files before, so --joint has no columns for it",
               result->file);
}

static void take_file(FILE *to, struct run *run, char *path)
{
    struct options options = *run->shared->options;
    options.files = &path;
    options.file_count = 1;
    struct job job = *run->shared;
    job.options = &options;
    job.result.file = path;
    job.result.follows = run->written != 0;
    bool done = count_begin(&job) && count_files(&job);
    count_end(&job);
    job.result.sections = SECTION_BODY | (job.result.follows ? 0 : SECTION_OPENING);
    done = done && fits_the_header(run, &job.result) && histograms_finish(&job.result) &&
           writer_of(options.format)(to, &job.result);
    histograms_free(&job.result);
    run->shared->mask = job.mask;
    run->shared->weights = job.weights;
    run->written += done;
    run->failed += !done;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* By name. Hidden files, folders in it and the output are left out. */
static void take_folder(FILE *to, struct run *run, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        report("%s: %s", folder, strerror(errno));
        run->failed++;
    }
    for (int i = 0; i < count; i++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                 entries[i]->d_name);
        if (!ferror(to) && !is_folder(path) && !are_one_output(run->shared->options->output, path))
            take_file(to, run, path);
        free(entries[i]);
    }
    free(entries);
}

static bool write_results(FILE *to, const void *content)
{
    struct run *run = *(struct run *const *)content;
    const struct options *options = run->shared->options;
    for (int i = 0; i < options->file_count && !ferror(to); i++) {
        if (is_folder(options->files[i]))
            take_folder(to, run, options->files[i]);
        else
            take_file(to, run, options->files[i]);
    }
    progress_clear();
    if (run->written == 0)
        return run->failed == 0 && FAILED("--each: there is no file in %s", options->files[0]);
    return writer_of(options->format)(to,
                                      &(struct histograms){.options = options, .sections = SECTION_CLOSING});
}

enum exit_code count_each(struct job *job)
{
    struct run run = {.shared = job};
    const bool is_written =
        write_outputs(&(struct output){job->options->output, write_results, &(struct run *){&run}}, 1);
    return is_written && run.failed == 0 ? EXIT_DONE : EXIT_FAILED;
}
